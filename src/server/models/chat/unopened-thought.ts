export const END_OF_THINKING = "</think>";

const FILLERS = ["", "okay, ", "okay, so ", "ok, ", "alright, ", "alright, so ", "hmm, ", "so, ", "first, "];
const SUBJECTS = ["the user", "user ", "i need to", "we need to", "let's see", "let me think", "let me try"];
/** How reasoning tends to begin. Speech that begins so is only late, since it is let out when the reply ends. */
const OPENINGS = [
  ...FILLERS.flatMap((filler) => SUBJECTS.map((subject) => filler + subject)),
  ...["thinking process", "用户", "嗯，用户", "好的，用户"],
];

/** Holds back reasoning whose `<think>` is in the model's template, so that nothing marks it until it ends. */
export class UnopenedThought {
  /** Whether such reasoning came, and ended. */
  wasFound = false;
  #stage: "unsure" | "thought" | "speech";
  #held = "";
  /** Its end, where the closing tag may be starting. */
  #tail = "";

  constructor(isExpected: boolean) {
    this.#stage = isExpected ? "thought" : "unsure";
  }

  /** Returns the text that is not such reasoning. */
  push(chunk: string): string {
    if (this.#stage === "speech") return chunk;
    this.#held += chunk;
    const recent = this.#tail + chunk;
    this.#tail = recent.slice(-END_OF_THINKING.length);
    if (this.#stage === "unsure") {
      this.#held = this.#held.trimStart();
      const opening = this.#held.toLowerCase();
      if (OPENINGS.some((each) => opening.startsWith(each))) this.#stage = "thought";
      else return OPENINGS.some((each) => each.startsWith(opening)) ? "" : this.release();
    }
    const at = recent.indexOf(END_OF_THINKING);
    if (at === -1) return "";
    this.wasFound = true;
    this.#held = recent.slice(at + END_OF_THINKING.length);
    return this.release();
  }

  /** What was held, once it has turned out to be speech. */
  release(): string {
    const speech = this.#held;
    [this.#stage, this.#held] = ["speech", ""];
    return speech;
  }
}
