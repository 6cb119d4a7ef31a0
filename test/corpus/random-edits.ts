import fc from "fast-check";

const REWRITES: ((words: string) => string)[] = [
  () => "Quite 🦆 new",
  (words) => words.replace(/\S+/, "altered"),
  (words) => words.replace(/\S+/g, "ça"),
  (words) => `${words} indeed`,
  (words) => words.replace(/\S+ ?/, ""),
];

/** Runs of one to eight words from `text`, each replaced, added to or shortened. */
export function randomEdits(text: string, { seed, count }: { seed: number; count: number }) {
  const words = [...text.matchAll(/\S+/g)];
  if (words.length === 0) return [];
  const picks = fc.tuple(fc.nat(words.length - 1), fc.nat(7), fc.nat(REWRITES.length - 1));
  return fc.sample(fc.noBias(picks), { seed, numRuns: count }).map(([first, more, rewrite]) => {
    const last = words[Math.min(first + more, words.length - 1)];
    const before = text.slice(words[first].index, last.index + last[0].length);
    return { before, after: REWRITES[rewrite](before) };
  });
}
