import type { ClientEvent, Refusal } from "./rules.ts";

export interface ScriptedToolCall {
  name: string;
  /** A string is sent as it stands, so it can be malformed. */
  input: unknown;
  /** `null` leaves it out. */
  status?: "incomplete" | null;
}

/** What the model does with one response. */
export interface ScriptedReply {
  say?: string;
  tools?: ScriptedToolCall[];
  fail?: { code: string; message: string };
  cutShort?: "content_filter" | "max_output_tokens";
  /** Put over the `response` of its `response.done`. */
  done?: object;
  /** Stays in this stage until the test calls `finishReply` or `finishPlaying`, or the client interrupts. */
  hold?: "generating" | "playing";
}

/** How the service behaves. A test may change it at any time, and it holds for every call. */
export class Script {
  /** One for each response, in order. */
  readonly replies: ScriptedReply[] = [];
  /** For when `replies` has run out. */
  otherwise: ScriptedReply = { say: "Go on." };
  refusedTranscribers: string[] = [];
  /** Accepted, but every turn fails. */
  failingTranscribers: string[] = [];
  /** Sees each valid client event first, and may refuse it or let it vanish. */
  intercept: ((event: ClientEvent) => Refusal | "ignore" | undefined) | undefined;
  /** Whether an error names the client's event. The service does not promise to. */
  namesEvents = true;
  /** The HTTP status that every new call gets, in place of an answer. */
  refuseCalls: number | undefined;
  /** What such a refusal says, if not the usual. */
  refusalOfCalls: string | undefined;

  reply(...replies: ScriptedReply[]) {
    this.replies.push(...replies);
  }
}
