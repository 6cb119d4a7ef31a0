import type { Splice } from "../../documents/host.ts";

/** Changed words with only a space between them read better as one change. */
export function asPhrases(before: string, splices: readonly Splice[]): Splice[] {
  const phrases: Splice[] = [];
  for (const splice of splices) {
    const last = phrases.at(-1);
    if (last && before.slice(last.to, splice.from) === " ") {
      phrases.splice(-1, 1, { from: last.from, to: splice.to, text: `${last.text} ${splice.text}` });
    } else phrases.push(splice);
  }
  return phrases;
}
