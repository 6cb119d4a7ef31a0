import { type Outcome, type Refusal, refuse, succeed } from "../../contracts/errors.ts";
import { SECTION_TITLE } from "../../contracts/lanes.ts";
import type { Span } from "../host.ts";
import { type Leaf, scanLeaves } from "./scan.ts";

export const START_MARKER = "<!-- rubber-duck:start -->";
export const END_MARKER = "<!-- rubber-duck:end -->";
export const MARKER_NAME = "rubber-duck:";
/** Also as a formatter might respace them. */
export const MARKER = /<!--[ \t]{0,8}rubber-duck:(start|end)[ \t]{0,8}-->/g;

interface Marker extends Span {
  readonly name: string;
  /** False when a list item, a quote or earlier HTML has swallowed it. */
  readonly standsAlone: boolean;
}

export interface Markers {
  readonly start: Marker;
  readonly end: Marker;
}

/** The section's two markers; `undefined` for a file with none, and a refusal when they are broken. */
export function findMarkers(text: string, leaves: readonly Leaf[]): Outcome<Markers | undefined> {
  const markers = leaves.filter(({ kind }) => kind === "html").flatMap((leaf) => markersIn(text, leaf));
  const [start, end, extra] = markers;
  if (!start) return sectionInOpenFence(text, leaves) ?? succeed(undefined);
  const on = (marker: Marker): string => `on line ${lineNumber(text, marker.from)}`;
  if (start.name === "end") {
    return end?.name === "start" && !extra
      ? broken(`its end marker ${on(start)} comes before its start marker ${on(end)}`, "Swap the two lines")
      : broken(
          `the end marker ${on(start)} has no start marker`,
          `Put ${START_MARKER} on a line of its own above the ${SECTION_TITLE} heading, outside any code fence, or delete the end marker`,
        );
  }
  if (!end) {
    return broken(
      `the start marker ${on(start)} has no end marker`,
      `Put ${END_MARKER} on a line of its own after the last note, outside any code fence, or delete the start marker`,
    );
  }
  const surplus = end.name === "start" ? end : extra;
  if (!surplus) return succeed({ start, end });
  return broken(
    `there is a second ${surplus.name} marker ${on(surplus)}`,
    `Keep one ${START_MARKER} and one ${END_MARKER}, and delete the other marker lines`,
  );
}

/** Where the Brainstorm section lies, if the file has a sound one. */
export function sectionSpan(text: string): Span | undefined {
  const markers = text.includes(MARKER_NAME) ? findMarkers(text, scanLeaves(text)) : undefined;
  return markers?.ok && markers.value ? { from: markers.value.start.from, to: markers.value.end.to } : undefined;
}

/** A marker begins its line. One in the middle of a sentence or a code span is only being talked about. */
function markersIn(text: string, leaf: Leaf): Marker[] {
  const source = text.slice(leaf.from, leaf.to);
  if (!source.includes(MARKER_NAME)) return [];
  return [...source.matchAll(MARKER)].flatMap(({ 0: marker, 1: name = "", index }) => {
    let from = index;
    while (source[from - 1] === " " || source[from - 1] === "\t") from--;
    if (from > 0 && source[from - 1] !== "\n") return [];
    const standsAlone = from === 0 && leaf.depth === 0;
    return [{ name, from: leaf.from + from, to: leaf.from + index + marker.length, standsAlone }];
  });
}

/** Someone who has just opened a fence hides the section below it. Installing now would leave them with two. */
function sectionInOpenFence(text: string, leaves: readonly Leaf[]): Refusal | undefined {
  const last = leaves.at(-1);
  if (last?.kind !== "fence" || !last.closer) return undefined;
  const fenced = text.slice(last.from, last.to);
  if (![START_MARKER, `# ${SECTION_TITLE}`, END_MARKER].every((part) => fenced.includes(part))) return undefined;
  return broken(
    `the code fence that opens on line ${lineNumber(text, last.from)} is never closed, and hides it`,
    `Close that fence with ${last.closer}`,
  );
}

function broken(cause: string, remedy: string): Refusal {
  return refuse(
    "section_broken",
    `Nothing can be written, as the ${SECTION_TITLE} section is broken: ${cause}. ${remedy}.`,
  );
}

function lineNumber(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
