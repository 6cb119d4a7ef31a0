import { parseJson } from "../../../contracts/http.ts";
import { END_OF_THINKING } from "./unopened-thought.ts";

interface Aside {
  readonly open: string;
  /** Without one, it lasts to the end of the reply. */
  readonly close?: string;
  readonly holds: "reasoning" | "call" | "maybe a call";
  /** Whether its opening is a part of what it holds. */
  readonly keepsOpening?: boolean;
}

/** What models wrap around text that is not meant for the ear, when their server fails to take it out. */
const ASIDES: readonly Aside[] = [
  { open: "<think>", close: END_OF_THINKING, holds: "reasoning" },
  { open: "<thinking>", close: "</thinking>", holds: "reasoning" },
  { open: "<reasoning>", close: "</reasoning>", holds: "reasoning" },
  { open: "[THINK]", close: "[/THINK]", holds: "reasoning" },
  { open: "<|channel|>", close: "final<|message|>", holds: "reasoning" },
  { open: "<tool_call>", close: "</tool_call>", holds: "call" },
  { open: "<function=", close: "</function>", holds: "call" },
  { open: "[TOOL_REQUEST]", close: "[END_TOOL_REQUEST]", holds: "call" },
  { open: "[TOOL_CALLS]", holds: "call" },
  { open: "<|python_tag|>", holds: "call" },
  { open: "<|", close: "|>", holds: "reasoning" },
  { open: "<｜", holds: "reasoning" },
  { open: "```", close: "```", holds: "maybe a call" },
  ...['[{"', '{"', '{ "', "{\n"].map((open): Aside => ({ open, holds: "maybe a call", keepsOpening: true })),
];
/** A tool's name, of up to 64 characters, can be a part of one. */
const LONGEST_MARKER = 70;
/** gpt-oss calls a tool in a channel of its own, so what began as reasoning can end as a call. */
const CHANNEL_CALL = " to=functions.";

/** Sorts streamed text into what may be spoken, tool calls written as text, and reasoning, which is dropped. */
export class SpeechFilter {
  /** The text of each tool call that came as markup. */
  readonly markup: string[] = [];
  /** Whether reasoning ended that had not begun: this model's template opens it in the prompt. */
  startedInThought = false;
  #aside: Aside | undefined;
  /** The aside's text so far, apart from the end, where its closing marker may be starting. */
  #held = "";
  #pending = "";
  readonly #asides: readonly Aside[];
  readonly #markers: readonly string[];

  constructor(toolNames: readonly string[] = []) {
    const asPython = toolNames.map(
      (name): Aside => ({ open: `[${name}(`, close: ")]", holds: "call", keepsOpening: true }),
    );
    this.#asides = [...ASIDES, ...asPython];
    this.#markers = [...this.#asides.map(({ open }) => open), END_OF_THINKING];
  }

  /** Returns what is now certain to be speech. A marker may be split across chunks, so its start is kept back. */
  push(chunk: string): string {
    this.#pending += chunk;
    let speech = "";
    for (;;) {
      if (this.#aside && !this.#leaveAside(this.#aside)) return speech;
      const { at, marker } = nextMarker(this.#pending, this.#markers);
      speech += this.#pending.slice(0, at);
      this.#pending = this.#pending.slice(at);
      if (!marker) return speech;
      if (marker === END_OF_THINKING) [speech, this.startedInThought] = ["", true];
      this.#aside = this.#asides.find(({ open }) => open === marker);
      if (!this.#aside?.keepsOpening) this.#pending = this.#pending.slice(marker.length);
    }
  }

  /** The rest of the speech, once the reply is over. */
  end(): string {
    const rest = this.#held + this.#pending;
    if (!this.#aside) return rest.length > 1 ? "" : rest;
    // Bare JSON has no closing marker, so the words after its last bracket are speech again.
    const json = rest.slice(0, Math.max(rest.lastIndexOf("}"), rest.lastIndexOf("]")) + 1);
    const held = this.#aside.keepsOpening && parseJson(json) !== undefined ? json : rest;
    this.#keep(this.#aside, held);
    return rest.slice(held.length).replace(/<.*/s, "");
  }

  #leaveAside(aside: Aside): boolean {
    const { close } = aside;
    const at = close ? this.#pending.indexOf(close) : -1;
    if (!close || at === -1) {
      this.#held += this.#pending.slice(0, -LONGEST_MARKER);
      this.#pending = this.#pending.slice(-LONGEST_MARKER);
      return false;
    }
    this.#keep(aside, this.#held + this.#pending.slice(0, at));
    this.#pending = this.#pending.slice(at + close.length);
    [this.#aside, this.#held] = [undefined, ""];
    return true;
  }

  #keep({ open, holds }: Aside, text: string): void {
    const addressed = open === "<|channel|>" ? text.split(CHANNEL_CALL)[1] : undefined;
    if (addressed) this.markup.push(addressed.split("<|call|>")[0] ?? "");
    const isCall =
      holds === "call" || (holds === "maybe a call" && /"name"/.test(text) && /"(?:arguments|parameters)"/.test(text));
    if (isCall) this.markup.push(text.replace(/^(?:json|tool_call|tool_code)\s/, ""));
  }
}

/** The first whole marker; or else, with no `marker`, the offset from which the text may yet become one. */
function nextMarker(text: string, markers: readonly string[]): { readonly at: number; readonly marker?: string } {
  for (const { index: at } of text.matchAll(/[<[`{]/g)) {
    const rest = text.slice(at, at + LONGEST_MARKER);
    if (markers.some((marker) => marker.length > rest.length && marker.startsWith(rest))) return { at };
    const marker = markers.find((each) => rest.startsWith(each));
    if (marker) return { at, marker };
  }
  return { at: text.length };
}
