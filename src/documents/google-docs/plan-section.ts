import { LANE_TITLES, LANES, type Lane, SECTION_TITLE } from "../../contracts/lanes.ts";
import { createMark, deleteMark, type Mark, type Part } from "./marks.ts";
import { type Extent, isBlank, type Paragraph, type Tab } from "./paragraphs.ts";
import { type DocsRequest, insertText, resetParagraphs } from "./requests.ts";
import { type FoundSection, partTitled } from "./section.ts";

/** The title or a lane, and what is left of it. */
interface Slot {
  readonly part: Part;
  readonly heading?: Paragraph;
  readonly notes?: readonly Paragraph[];
}

/** Marks a section that still stands in `open` or another of `tabs`. Failing that, makes one in `open`. */
export function planInstall(open: Tab, tabs: readonly Tab[], leftovers: readonly Mark[]): DocsRequest[] {
  for (const tab of new Set([open, ...tabs])) {
    const slots = findUnmarked(tab);
    const title = slots?.[0]?.heading;
    if (title) return [...leftovers.map(deleteMark), ...fillSlots(tab, slots, title.start)];
  }
  return [...leftovers.map(deleteMark), ...planAppend(open)];
}

/** Pasted text carries no named ranges. Only the title with all four lanes under it, word for word, is surely ours. */
function findUnmarked({ body }: Tab): Slot[] | undefined {
  let slots: (Slot & { notes: Paragraph[] })[] = [];
  let notes: Paragraph[] | undefined;
  for (const paragraph of body.filter((each) => !isBlank(each))) {
    if (paragraph.bullet && !paragraph.inTable) {
      notes?.push(paragraph);
      continue;
    }
    if (slots.length > LANES.length) break;
    const part = partTitled(paragraph);
    const titleLevel = slots[0]?.heading?.level ?? 0;
    if (part === "section" || (paragraph.level && paragraph.level <= titleLevel)) slots = [];
    const isNext = part === "section" || (slots.length > 0 && !slots.some((slot) => slot.part === part));
    notes = undefined;
    if (part && isNext) {
      notes = [];
      slots.push({ part, heading: paragraph, notes });
    }
  }
  return slots.length > LANES.length ? slots : undefined;
}

/** At the end of `tab`, with an empty line after it. */
function planAppend(tab: Tab): DocsRequest[] {
  const place = { tabId: tab.id };
  const end = tab.body.at(-1)?.end ?? 0;
  const slots = (["section", ...LANES] as const).map((part) => ({ part }));
  return [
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
