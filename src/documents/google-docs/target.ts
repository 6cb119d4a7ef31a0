// Maps a splice of visible text onto Docs indexes, or says what stands in its way.
import { type Outcome, type Refusal, refuse, succeed } from "../../contracts/errors.ts";
import type { Span, Splice } from "../host.ts";
import { type Layout, linesOver } from "./layout.ts";
import type { Obstacle, Paragraph, Run } from "./paragraphs.ts";

/** A run, and its span of the snapshot's text. */
export interface PlacedRun extends Run, Span {}

export interface Target {
  readonly first: Paragraph;
  /** Of every paragraph that the splice touches, with the newlines between them. */
  readonly runs: readonly PlacedRun[];
}

const OBSTACLES = {
  chip: "a smart chip",
  object: "an image, a footnote mark or something else that is not text",
  suggestion: "a pending suggestion",
  boundary: "the edge of a table cell, a tab or another part of the document",
  label: "a tab's title or a label, which is not part of the document's text",
  grapheme: "only a part of an emoji or an accented letter",
  style: "a break between paragraphs of different styles",
} as const;

const GRAPHEME_WINDOW = 256;
const graphemes = new Intl.Segmenter(undefined, { granularity: "grapheme" });

export function blockedBy(obstacle: keyof typeof OBSTACLES): Refusal {
  const advice =
    obstacle === "suggestion"
      ? "Accept or reject the suggestion first."
      : "Change the words on one side of it, or make this change by hand.";
  return refuse("unsupported_place", `That change touches ${OBSTACLES[obstacle]}, so nothing was written. ${advice}`);
}

export function findTarget(layout: Layout, splice: Splice): Outcome<Target> {
  const lines = linesOver(layout, splice);
  const paragraphs = lines.flatMap(({ paragraph }) => paragraph ?? []);
  const [first] = paragraphs;
  if (!first || paragraphs.length < lines.length) return blockedBy(lines.length > 1 ? "boundary" : "label");
  if (!paragraphs.every((each, i) => adjoins(paragraphs[i - 1], each))) return blockedBy("boundary");

  const runs = placeRuns(paragraphs, lines[0]?.from ?? 0);
  const obstacle = obstacleIn(runs, splice);
  if (obstacle) return blockedBy(obstacle);
  if (![splice.from, splice.to].every((at) => graphemeAround(layout.text, at).from === at)) {
    return blockedBy("grapheme");
  }
  return succeed({ first, runs });
}

/** The parts of `runs` inside `span`. */
export function slice(runs: readonly PlacedRun[], span: Span): PlacedRun[] {
  return runs.flatMap((run) => {
    const [from, to] = [Math.max(run.from, span.from), Math.min(run.to, span.to)];
    if (from >= to) return [];
    const start = run.start + from - run.from;
    return { ...run, from, to, start, end: start + to - from, text: run.text.slice(from - run.from, to - run.from) };
  });
}

/** An image has no width in the text, so one offset can mean either side of it. `side` names the text to join. */
export function indexAt(runs: readonly PlacedRun[], offset: number, side: "before" | "after"): number | undefined {
  const before = runs.find(({ from, to, obstacle }) => !obstacle && from < offset && offset <= to);
  const after = runs.find(({ from, to, obstacle }) => !obstacle && from <= offset && offset < to);
  const run = side === "before" ? (before ?? after) : (after ?? before);
  return run && run.start + offset - run.from;
}

export function graphemeAround(text: string, offset: number): Span {
  const base = Math.max(0, offset - GRAPHEME_WINDOW);
  const found = graphemes.segment(text.slice(base, offset + GRAPHEME_WINDOW)).containing(offset - base);
  const from = found ? base + found.index : offset;
  return { from, to: from + (found?.segment.length ?? 0) };
}

function adjoins(previous: Paragraph | undefined, next: Paragraph): boolean {
  return !previous || (previous.place === next.place && previous.end === next.start);
}

function placeRuns(paragraphs: readonly Paragraph[], offset: number): PlacedRun[] {
  let to = offset;
  return paragraphs.flatMap(({ runs, newline }) =>
    [...runs, { ...newline, text: "\n" }].map((run) => {
      const from = to;
      to += run.text.length;
      return { ...run, from, to };
    }),
  );
}

function obstacleIn(runs: readonly PlacedRun[], { from, to }: Span): Obstacle | undefined {
  return runs.find((run) => run.obstacle && run.from < to && from < run.to)?.obstacle;
}
