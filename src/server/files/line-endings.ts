import { countOccurrences, type TextSplice } from "../../contracts/splices.ts";

export function toLineFeeds(raw: string): string {
  return raw.includes("\r") ? raw.replace(/\r\n?/g, "\n") : raw;
}

/**
 * Applies splices whose offsets are into `toLineFeeds(raw)`. Every line break outside them stays as it is,
 * and new ones take the file's commonest ending.
 */
export function spliceRaw(raw: string, splices: readonly TextSplice[]): string {
  const ending = commonestEnding(raw);
  const toRawOffset = rawOffsets(raw);
  const pieces: string[] = [];
  const append = (piece: string): void => {
    if (!piece) return;
    // A lone CR that comes to stand before an LF would fuse with it, and two line breaks would become one.
    const wouldFuse = piece.startsWith("\n") && pieces.at(-1)?.endsWith("\r");
    pieces.push(wouldFuse ? `\r${piece}` : piece);
  };
  let kept = 0;
  for (const { from, to, text } of splices) {
    append(raw.slice(kept, toRawOffset(from)));
    append(text.replaceAll("\n", ending));
    kept = toRawOffset(to);
  }
  append(raw.slice(kept));
  return pieces.join("");
}

/** The returned function must be given offsets that never go down. */
function rawOffsets(raw: string): (offset: number) => number {
  let pairs = 0;
  let nextPair = raw.indexOf("\r\n");
  return (offset) => {
    while (nextPair !== -1 && nextPair - pairs < offset) {
      pairs++;
      nextPair = raw.indexOf("\r\n", nextPair + 2);
    }
    return offset + pairs;
  };
}

function commonestEnding(raw: string): string {
  if (!raw.includes("\r")) return "\n";
  const pairs = countOccurrences(raw, "\r\n");
  const feeds = countOccurrences(raw, "\n") - pairs;
  const returns = countOccurrences(raw, "\r") - pairs;
  if (returns > Math.max(pairs, feeds)) return "\r";
  return pairs >= feeds ? "\r\n" : "\n";
}
