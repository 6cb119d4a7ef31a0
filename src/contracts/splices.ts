/** Replaces `from` up to `to` with `text`. A list of them is in order and apart, all in the offsets of the old text. */
export interface TextSplice {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

export function applySplices(text: string, splices: readonly TextSplice[]): string {
  const pieces = splices.map((splice, index) => text.slice(splices[index - 1]?.to ?? 0, splice.from) + splice.text);
  return pieces.join("") + text.slice(splices.at(-1)?.to ?? 0);
}

export function shiftSplices(splices: readonly TextSplice[], distance: number): TextSplice[] {
  return splices.map(({ from, to, text }) => ({ from: from + distance, to: to + distance, text }));
}

/** Counts overlapping occurrences too, and stops counting at `limit`. */
export function countOccurrences(text: string, part: string, limit = text.length + 1): number {
  let count = 0;
  for (let at = text.indexOf(part); at !== -1 && count < limit; at = text.indexOf(part, at + 1)) count++;
  return count;
}

/** Whether `offset` lies between the halves of a surrogate pair. */
export function splitsPair(text: string, offset: number): boolean {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff;
}
