import { hasHedge } from "../listener/hedges.ts";
import { RepetitionWatch } from "../listener/repetition.ts";
import { splitSentences } from "../listener/sentences.ts";

export const EXITS = ["found_it", "must_measure", "exhausted"] as const;
export type Exit = (typeof EXITS)[number];

export interface Stretch {
  readonly explanation: string;
  readonly exit?: Exit | undefined;
}

export type DuckReply =
  | { readonly stop: true; readonly text: string }
  | { readonly stop: false; readonly text: string; readonly stretches: number; readonly latest: string | undefined };

const MOST_BYTES = 100 * 1024;
const STRETCHES_BEFORE_EXIT = 3;
const LONGEST_ECHO = 240;

/** One explanation after another. It never analyses, suggests or grades, and the same talk gets the same replies. */
export class SilentDuck {
  #conversation = newConversation();

  /** Throws a `RangeError`, and changes nothing, when the stretch is too long. */
  hear({ explanation, exit }: Stretch): DuckReply {
    if (new TextEncoder().encode(explanation).length > MOST_BYTES) {
      throw new RangeError(
        "That stretch is over 100 KB. Explain a few sentences at a time, and leave out logs and files.",
      );
    }
    const conversation = this.#conversation;
    const hasWords = /[\p{L}\p{N}]/u.test(explanation);
    if (hasWords) conversation.stretches++;
    const mayExit = conversation.stretches >= STRETCHES_BEFORE_EXIT;

    if (exit === "must_measure") return this.#stop("Go measure it.");
    if (exit === "found_it" && mayExit) return this.#stop("Verify it before editing.");
    if ((exit === "exhausted" && mayExit) || conversation.repetition.isRepetition(explanation)) {
      return this.#stop("Talking is done. Read the path or instrument it.");
    }

    const sentences = splitSentences(explanation);
    const echo = sentences.find(hasHedge) ?? conversation.opening ?? sentences.at(-1);
    if (hasWords && conversation.stretches === 1) conversation.opening = sentences[0];
    const text = echo === undefined ? "🐤 Keep explaining." : `🐤 "${clipped(echo)}"\nKeep explaining.`;
    return { stop: false, text, stretches: conversation.stretches, latest: sentences.at(-1) };
  }

  reset(): void {
    this.#conversation = newConversation();
  }

  #stop(text: string): DuckReply {
    this.reset();
    return { stop: true, text };
  }
}

function newConversation(): { stretches: number; opening?: string | undefined; repetition: RepetitionWatch } {
  return { stretches: 0, repetition: new RepetitionWatch() };
}

/** At a word's end where there is one, and never inside a character. */
function clipped(sentence: string): string {
  if (sentence.length <= LONGEST_ECHO) return sentence;
  const lastSpace = sentence.lastIndexOf(" ", LONGEST_ECHO - 1);
  const lastGrapheme = new Intl.Segmenter("en")
    .segment(sentence.slice(0, LONGEST_ECHO + 2))
    .containing(LONGEST_ECHO - 1);
  return `${sentence.slice(0, lastSpace > LONGEST_ECHO / 2 ? lastSpace : lastGrapheme?.index)}…`;
}
