import { isDeliberate } from "./deliberate.ts";

/** Letters are compared in runs of this length, across word breaks, so "a male" still resembles "email". */
const GRAM = 4;
/** A shorter match inside other speech is chance. */
const SHORTEST_ECHO = 10;
const MOSTLY = 0.6;

interface Word {
  readonly text: string;
  readonly letters: number;
  /** How many of its letters the Duck also said. */
  readonly echoed: number;
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** What is left of `heard` once the words that the Duck was saying at the time are taken out. */
export function withoutEcho(heard: string, said: string): string {
  if (!said) return heard;
  const words = compare(heard, lettersOf(said));
  const { from, to } = likeliestEcho(words);
  if (total(words.slice(from, to), "echoed") < SHORTEST_ECHO) {
    return total(words, "echoed") >= MOSTLY * total(words, "letters") ? "" : heard;
  }
  // A lone word beside an echo is its misheard edge, unless it is one such as "stop".
  const [before, after] = [words.slice(0, from), words.slice(to)]
    .map(textOf)
    .map((side) => (side.includes(" ") || isDeliberate(side) ? side : ""));
  return [before, ...remarksAmid(words.slice(from, to)), after].filter(Boolean).join(" ");
}

/** What was thrown in while the Duck went on. Any other stray words there are the echo, misheard. */
function remarksAmid(echo: readonly Word[]): string[] {
  const isEchoed = (word: Word | undefined): boolean => !word || word.echoed >= MOSTLY * word.letters;
  return echo.flatMap((word, from) => {
    if (isEchoed(word) || !isEchoed(echo[from - 1])) return [];
    let to = from + 1;
    while (!isEchoed(echo[to])) to++;
    // A remark's last word, such as "that", may be one of the Duck's too.
    return [to, to + 1].map((end) => textOf(echo.slice(from, end))).find(isDeliberate) ?? [];
  });
}

function textOf(words: readonly Word[]): string {
  return words.map((word) => word.text).join(" ");
}

function compare(heard: string, said: string): Word[] {
  const letters = lettersOf(heard);
  const gram = Math.min(GRAM, letters.length);
  const matched = new Uint8Array(letters.length);
  for (let at = 0; at + gram <= letters.length; at++) {
    if (said.includes(letters.slice(at, at + gram))) matched.fill(1, at, at + gram);
  }
  let offset = 0;
  return heard.split(" ").map((text) => {
    const own = matched.subarray(offset, offset + lettersOf(text).length);
    offset += own.length;
    return { text, letters: own.length, echoed: own.reduce((sum, each) => sum + each, 0) };
  });
}

/** The run of words in which echoed letters most outnumber the others. */
function likeliestEcho(words: readonly Word[]): { from: number; to: number } {
  let best = { from: 0, to: 0, score: 0 };
  let from = 0;
  let score = 0;
  for (const [index, { letters, echoed }] of words.entries()) {
    if (score <= 0) [from, score] = [index, 0];
    score += 2 * echoed - letters;
    if (score > best.score) best = { from, to: index + 1, score };
  }
  return best;
}

function total(words: readonly Word[], key: "letters" | "echoed"): number {
  return words.reduce((sum, word) => sum + word[key], 0);
}
