// Finds the Brainstorm section from its named ranges, after whatever people have typed in and around it.
import type { Problem } from "../../contracts/errors.ts";
import { LANE_TITLES, LANES, type Lane, SECTION_TITLE } from "../../contracts/lanes.ts";
import { oneLine } from "../../contracts/text.ts";
import type { Section, SectionNote } from "../host.ts";
import { holdsAllOf, holdsTextOf, type Mark, type Part, readMarks } from "./marks.ts";
import { isBlank, type Paragraph, type Tab } from "./paragraphs.ts";

export interface FoundLane {
  readonly lane: Lane;
  /** Missing when the heading was retyped or pasted in, and so lies outside the lane's range. */
  readonly mark: Mark | undefined;
  readonly heading: Paragraph | undefined;
  readonly notes: Paragraph[];
}

export interface FoundSection {
  readonly state: "present";
  readonly root: Mark;
  readonly title: Paragraph | undefined;
  /** In document order. A lane that was deleted is missing. */
  readonly lanes: readonly FoundLane[];
  /** All that is the section's, and so no part of the document's text. */
  readonly paragraphs: ReadonlySet<Paragraph>;
}

export type Located = (FoundSection | { state: "absent" } | { state: "broken"; problem: Problem }) & {
  /** Every range of ours, with those that a deletion left behind. */
  readonly marks: readonly Mark[];
};

export function locateSection(tabs: readonly Tab[]): Located {
  const marks = tabs.flatMap(readMarks);
  const live = marks.filter((mark) => mark.tab.body.some((each) => holdsTextOf(mark, each) && !isBlank(each)));
  if (live.length === 0) return { state: "absent", marks };

  const root = live.find(({ part }) => part === "section");
  const laneMarks = live.filter((mark) => mark !== root);
  const damage = root ? findDamage(root, live) : "has lost its outer marker";
  if (!root || damage) {
    const message = `The Brainstorm section ${damage}, so nothing was written. Undo that change in Google Docs, or copy out the notes you want and delete the section: it will be made again.`;
    return { state: "broken", problem: { code: "section_broken", message }, marks };
  }
  const found = readSection(root, laneMarks);
  return found.title || found.lanes.length > 0 ? { ...found, marks } : { state: "absent", marks };
}

export function notesOf({ lanes }: FoundSection): { lane: Lane; paragraph: Paragraph }[] {
  return lanes.flatMap(({ lane, notes }) => notes.map((paragraph) => ({ lane, paragraph })));
}

/** The API cannot see a checkbox's state, so a note that is done is struck through. */
export function toNote(lane: Lane, { text, runs }: Paragraph): SectionNote {
  const done = runs.every((run) => run.style.strikethrough === true || run.text.trim() === "");
  return { lane, text: oneLine(text), done };
}

export function describeSection(located: Located): Section {
  if (located.state === "absent") return { state: "absent" };
  if (located.state === "broken") return { state: "broken", problem: located.problem };
  const notes = notesOf(located).map(({ lane, paragraph }) => toNote(lane, paragraph));
  const whole = located.lanes.filter(({ heading, mark }) => heading && mark);
  return { state: "present", notes, complete: whole.length === LANES.length };
}

/** The part whose heading this is, going by its words alone. */
export function partTitled({ text, level, bullet, inTable }: Paragraph): Part | undefined {
  if (!level || bullet || inTable) return undefined;
  return text.trim() === SECTION_TITLE ? "section" : LANES.find((lane) => LANE_TITLES[lane] === text.trim());
}

function findDamage(root: Mark, live: readonly Mark[]): string | undefined {
  if (new Set(live.map(({ part }) => part)).size < live.length) return "is in this document twice";
  if (live.some(({ tab }) => tab !== root.tab)) return "is spread over two tabs";
  const laneMarks = live.filter((mark) => mark !== root);
  const unseen = new Set(laneMarks);
  for (const paragraph of root.tab.body) {
    const [mark, rival] = laneMarks.filter((each) => holdsTextOf(each, paragraph));
    if (!mark || isBlank(paragraph)) continue;
    if (rival) return "has two of its lists run together on one line";
    if (!holdsTextOf(root, paragraph)) return "has one of its lists outside it";
    if (unseen.delete(mark) && paragraph.inTable) return "has been moved into a table";
  }
  return undefined;
}

/** A lane runs from its heading to the next heading. A person's own headings, tables and prose stay theirs. */
function readSection(root: Mark, laneMarks: readonly Mark[]): FoundSection {
  const { body } = root.tab;
  const paragraphs = new Set<Paragraph>();
  const lanes: FoundLane[] = [];
  let title: Paragraph | undefined;
  let open: FoundLane | undefined;

  for (const paragraph of body) {
    if (!isWithin(root, paragraph)) continue;
    if (isBlank(paragraph)) {
      if (open) paragraphs.add(paragraph);
      continue;
    }
    const begun = beginLane(paragraph, laneMarks, lanes);
    if (begun) {
      open = begun;
      lanes.push(begun);
    } else if (!title && lanes.length === 0 && isTitle(paragraph, SECTION_TITLE)) {
      title = paragraph;
    } else {
      if (paragraph.level && !paragraph.bullet) open = undefined;
      open?.notes.push(paragraph);
    }
    if (open || paragraph === title) paragraphs.add(paragraph);
  }

  // Installing leaves an empty line at the very end, where a person can carry on outside the section.
  const [before, last] = body.slice(-2);
  if (before && last?.runs.length === 0 && paragraphs.has(before)) paragraphs.add(last);
  return { state: "present", root, title, lanes, paragraphs };
}

function isWithin(root: Mark, paragraph: Paragraph): boolean {
  if (paragraph.inTable) return false;
  // One that starts outside is a person's own, which a deletion has joined to the section, unless it is a retyped title.
  if (paragraph.start < root.start) return paragraph.end > root.start && partTitled(paragraph) === "section";
  return holdsTextOf(root, paragraph) || holdsAllOf(root, paragraph);
}

/** The lane that starts at `paragraph`, of those not yet `begun`. */
function beginLane(paragraph: Paragraph, marks: readonly Mark[], begun: readonly FoundLane[]): FoundLane | undefined {
  const awaited = LANES.filter((lane) => !begun.some((each) => each.lane === lane)).map((lane) => ({
    lane,
    mark: marks.find(({ part }) => part === lane),
  }));
  const marked = awaited.find(({ mark }) => mark && holdsTextOf(mark, paragraph));
  if (marked) {
    const heading = isTitle(paragraph, LANE_TITLES[marked.lane]) ? paragraph : undefined;
    return { ...marked, heading, notes: heading ? [] : [paragraph] };
  }
  // Typing over a heading leaves only its newline in the range. Cutting and pasting a lane leaves no range at all.
  const unmarked = awaited.find(({ lane, mark }) =>
    mark ? paragraph.level && mark.start === paragraph.newline.start : partTitled(paragraph) === lane,
  );
  return unmarked && { lane: unmarked.lane, mark: undefined, heading: paragraph, notes: [] };
}

/** A heading may have been renamed or restyled, but not both. */
function isTitle({ text, level, bullet }: Paragraph, title: string): boolean {
  return level !== undefined || (!bullet && text.trim() === title);
}
