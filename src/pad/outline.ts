import { scanLeaves } from "../documents/markdown/scan.ts";

/** More than this is no help in finding one's way, and slow to draw. */
const MOST_HEADINGS = 500;

export interface Heading {
  readonly from: number;
  readonly title: string;
  /** 0 for the highest level that the text has. */
  readonly depth: number;
}

/** A text's headings. Where there are too many, the lowest levels are left out first, and then the last ones. */
export function outlineOf(text: string): Heading[] {
  let headings = scanLeaves(text).flatMap(({ from, heading }) => (heading?.title ? [{ from, ...heading }] : []));
  const levels = [...new Set(headings.map(({ level }) => level))].sort();
  for (const lowest of levels.slice(1).reverse()) {
    if (headings.length > MOST_HEADINGS) headings = headings.filter(({ level }) => level < lowest);
  }
  return headings
    .slice(0, MOST_HEADINGS)
    .map(({ from, title, level }) => ({ from, title, depth: levels.indexOf(level) }));
}
