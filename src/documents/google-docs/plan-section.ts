import { LANE_TITLES, LANES, type Lane, SECTION_TITLE } from "../../contracts/lanes.ts";
import { createMark, deleteMark, type Mark, type Part } from "./marks.ts";
import type { Extent, Paragraph, Tab } from "./paragraphs.ts";
import { type DocsRequest, insertText, resetParagraphs } from "./requests.ts";
import type { FoundSection } from "./section.ts";

/** The title or a lane, and what is left of it. */
interface Slot {
  readonly part: Part;
  readonly heading?: Paragraph;
  readonly notes?: readonly Paragraph[];
}

/** Makes the section at the end of `tab`, with an empty line after it. */
export function planInstall(tab: Tab, leftovers: readonly Mark[]): DocsRequest[] {
  const place = { tabId: tab.id };
  const end = tab.body.at(-1)?.end ?? 0;
  const slots = (["section", ...LANES] as const).map((part) => ({ part }));
  return [
    ...leftovers.map(deleteMark),
    insertText(place, end - 1, "\n"),
    ...resetParagraphs(place, { start: end, end: end + 1 }, "NORMAL_TEXT"),
    ...fillSlots(tab, slots, end),
  ];
}

/** Puts back the missing headings, and marks everything afresh. */
export function planRestore({ root, title, lanes }: FoundSection, marks: readonly Mark[]): DocsRequest[] {
  const slots: Slot[] = [{ part: "section", heading: title }, ...lanes.map((each) => ({ ...each, part: each.lane }))];
  const position = (lane: Lane | undefined): number => slots.findIndex(({ part }) => part === (lane ?? "section"));
  for (const [i, lane] of LANES.entries()) {
    if (position(lane) === -1) slots.splice(position(LANES[i - 1]) + 1, 0, { part: lane });
  }
  const first = title ?? lanes[0]?.heading ?? lanes[0]?.notes[0];
  return [...marks.map(deleteMark), ...fillSlots(root.tab, slots, first?.start ?? root.start)];
}

/** Works downwards from the paragraph at `start`, so each insert moves all that follows by `shift`. */
function fillSlots(tab: Tab, slots: readonly Slot[], start: number): DocsRequest[] {
  const place = { tabId: tab.id };
  const requests: DocsRequest[] = [];
  const extents = new Map<Part, Extent>();
  let shift = 0;
  let end = start;

  for (const { part, heading, notes = [] } of slots) {
    const [first, last] = [heading ?? notes[0], notes.at(-1) ?? heading];
    const at = first ? first.start + shift : end;
    if (!heading) {
      const title = part === "section" ? SECTION_TITLE : LANE_TITLES[part];
      // What follows the last paragraph may be a table or nothing, so a new last one is split off its end.
      const prepend = first !== undefined || at === start;
      requests.push(prepend ? insertText(place, at, `${title}\n`) : insertText(place, at - 1, `\n${title}`));
      shift += title.length + 1;
      end = at + title.length + 1;
      requests.push(...resetParagraphs(place, { start: at, end }, part === "section" ? "HEADING_1" : "HEADING_2"));
    }
    if (last) end = last.end + shift;
    extents.set(part, { start: at, end });
  }
  extents.set("section", { start, end });
  return [...requests, ...Array.from(extents, ([part, extent]) => createMark(tab, part, extent))];
}
