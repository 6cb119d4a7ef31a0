import { LANE_TITLES, LANES, type Lane } from "./lanes.ts";
import type { Note, Proposal, SessionRecord } from "./record.ts";
import { count, escapeMarkdown, oneLine } from "./text.ts";

export interface Recap {
  readonly summary: string;
  readonly lanes: Readonly<Record<Lane, readonly Note[]>>;
  readonly edits: readonly Proposal[];
}

/** What came of a whole session. A suggestion that nobody took up is no part of it. */
export function recapOf(record: SessionRecord): Recap {
  const inLane = (lane: Lane): Note[] =>
    record.notes.filter((note) => note.lane === lane && note.hold?.reason !== "suggested");
  const lanes = {
    ideas: inLane("ideas"),
    decisions: inLane("decisions"),
    questions: inLane("questions"),
    next_steps: inLane("next_steps"),
  };
  const edits = record.proposals.filter(({ status }) => status === "applied");
  return { summary: record.summary || tally(lanes, edits), lanes, edits };
}

export function recapAsMarkdown(record: SessionRecord): string {
  const { summary, lanes, edits } = recapOf(record);
  const noteLine = ({ text, done }: Note): string => `${done ? "[x] " : ""}${literal(text)}`;
  const editLine = ({ before, after }: Proposal): string => `“${literal(before)}” → “${literal(after)}”`;
  const parts = [
    `# Recap: ${literal(record.document?.title ?? "Untitled")}`,
    `${new Date(record.timings.startedAt).toISOString().slice(0, 16).replace("T", " ")} UTC`,
    ...summary.split(/\n+/).map(literal),
    ...LANES.flatMap((lane) => list(LANE_TITLES[lane], lanes[lane].map(noteLine))),
    ...list("Applied Edits", edits.map(editLine)),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

const NOUNS: Readonly<Record<Lane, string>> = {
  ideas: "idea",
  decisions: "decision",
  questions: "open question",
  next_steps: "next step",
};

function tally(lanes: Recap["lanes"], edits: Recap["edits"]): string {
  const counted = ({ length }: readonly unknown[], noun: string): string[] =>
    length === 0 ? [] : [count(length, noun)];
  const counts = [...LANES.flatMap((lane) => counted(lanes[lane], NOUNS[lane])), ...counted(edits, "applied edit")];
  return counts.length === 0 ? "No notes or edits." : `${new Intl.ListFormat("en-GB").format(counts)}.`;
}

function list(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [`## ${title}`, lines.map((line) => `- ${line}`).join("\n")];
}

function literal(text: string): string {
  return escapeMarkdown(oneLine(text));
}
