import { LANES, type Lane } from "../../contracts/lanes.ts";
import type { Extent, Paragraph, Tab } from "./paragraphs.ts";
import { createNamedRange, type DocsRequest, deleteNamedRange } from "./requests.ts";

export type Part = Lane | "section";

/** One of our named ranges. Edits can split it into pieces; its extent spans them all. */
export interface Mark extends Extent {
  readonly part: Part;
  readonly id: string;
  readonly tab: Tab;
  readonly pieces: readonly Extent[];
}

const PARTS: readonly Part[] = ["section", ...LANES];

function rangeName(part: Part): string {
  return `rubber-duck:${part}`;
}

export function readMarks(tab: Tab): Mark[] {
  return PARTS.flatMap((part) =>
    (tab.namedRanges[rangeName(part)]?.namedRanges ?? []).map(({ namedRangeId: id, ranges }) => {
      const inBody = ranges.filter(({ segmentId }) => !segmentId);
      const pieces = inBody.map(({ startIndex, endIndex }) => ({ start: startIndex, end: endIndex }));
      const start = Math.min(...pieces.map((piece) => piece.start));
      return { part, id, tab, pieces, start, end: Math.max(...pieces.map((piece) => piece.end)) };
    }),
  );
}

/** The closing newline does not count: after a deletion it can be left behind in someone else's paragraph. */
export function holdsTextOf({ pieces }: Mark, { start, newline }: Paragraph): boolean {
  return pieces.some((piece) => Math.max(piece.start, start) < Math.min(piece.end, newline.start));
}

export function holdsAllOf({ pieces }: Mark, { start, end }: Paragraph): boolean {
  return pieces.some((piece) => piece.start <= start && end <= piece.end);
}

export function createMark(tab: Tab, part: Part, extent: Extent): DocsRequest {
  return createNamedRange({ tabId: tab.id }, rangeName(part), extent);
}

export function deleteMark({ tab, id }: Mark): DocsRequest {
  return deleteNamedRange({ tabId: tab.id }, id);
}

/** Text inserted at a range's edge stays outside it, so a mark must first be made to reach past that place. */
export function stretchOver(mark: Mark, paragraph: Paragraph): DocsRequest[] {
  const { newline } = paragraph;
  if (mark.pieces.some(({ start, end }) => start < newline.start && newline.start < end)) return [];
  const extent = { start: Math.min(mark.start, paragraph.start), end: Math.max(mark.end, paragraph.end) };
  return [deleteMark(mark), createMark(mark.tab, mark.part, extent)];
}
