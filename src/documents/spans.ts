import type { Snapshot, Span, Splice } from "./host.ts";

/** An empty span overlaps another only from strictly inside it. */
export function overlaps(a: Span, b: Span | undefined): boolean {
  return b !== undefined && a.from < b.to && b.from < a.to;
}

export function sectionSpan({ section }: Snapshot): Span | undefined {
  return section.state === "present" ? section.span : undefined;
}

/** `splices` are in order and apart, all in the offsets of `text`. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  const pieces = splices.map((splice, i) => text.slice(splices[i - 1]?.to ?? 0, splice.from) + splice.text);
  return pieces.join("") + text.slice(splices.at(-1)?.to ?? 0);
}

export function shifted(splices: readonly Splice[], by: number): Splice[] {
  return splices.map(({ from, to, text }) => ({ from: from + by, to: to + by, text }));
}

/** Where each occurrence starts, overlapping ones included. */
export function* occurrences(text: string, part: string): Generator<number> {
  for (let at = text.indexOf(part); at !== -1; at = at < text.length ? text.indexOf(part, at + 1) : -1) yield at;
}
