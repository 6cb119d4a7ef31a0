import { END_OF_THINKING } from "./unopened-thought.ts";

interface Aside {
  readonly open: string;
  /** Without one, it lasts to the end of the reply. */
  readonly close?: string;
  readonly holds: "reasoning" | "call" | "maybe a call";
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
  ...['[{"', '{"', '{ "', "{\n"].map((open): Aside => ({ open, holds: "maybe a call" })),
];
const MARKERS = [...ASIDES.map(({ open }) => open), END_OF_THINKING];
const LONGEST_MARKER = 20;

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

  /** Returns what is now certain to be speech. A marker may be split across chunks, so its start is kept back. */
  push(chunk: string): string {
    this.#pending += chunk;
    let speech = "";
    for (;;) {
      if (this.#aside && !this.#leaveAside(this.#aside)) return speech;
      const { at, marker } = nextMarker(this.#pending);
      speech += this.#pending.slice(0, at);
      this.#pending = this.#pending.slice(at);
      if (!marker) return speech;
      if (marker === END_OF_THINKING) [speech, this.startedInThought] = ["", true];
      this.#aside = ASIDES.find(({ open }) => open === marker);
      // Bare JSON's opening is a part of it.
      if (!/[{]/.test(marker)) this.#pending = this.#pending.slice(marker.length);
    }
  }

  /** The rest of the speech, once the reply is over. */
  end(): string {
    const rest = this.#held + this.#pending;
    if (this.#aside) this.#keep(this.#aside, rest);
    return this.#aside || rest.length > 1 ? "" : rest;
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

  #keep({ holds }: Aside, text: string): void {
    const isCall =
      holds === "call" || (holds === "maybe a call" && /"name"/.test(text) && /"(?:arguments|parameters)"/.test(text));
    if (isCall) this.markup.push(text.replace(/^(?:json|tool_call|tool_code)\s/, ""));
  }
}

/** The first whole marker; or else, with no `marker`, the offset from which the text may yet become one. */
function nextMarker(text: string): { readonly at: number; readonly marker?: string } {
  for (const { index: at } of text.matchAll(/[<[`{]/g)) {
    const rest = text.slice(at, at + LONGEST_MARKER);
    if (MARKERS.some((marker) => marker.length > rest.length && marker.startsWith(rest))) return { at };
    const marker = MARKERS.find((each) => rest.startsWith(each));
    if (marker) return { at, marker };
  }
  return { at: text.length };
}
