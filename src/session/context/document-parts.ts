import { LANE_TITLES } from "../../contracts/lanes.ts";
import type { Snapshot } from "../../documents/host.ts";

/** The document's own text. Hosts differ on whether `text` holds the Brainstorm section; this never does. */
export function bodyOf({ text, section }: Snapshot): string {
  const span = section.state === "present" ? section.span : undefined;
  return (span ? text.slice(0, span.from) + text.slice(span.to) : text).trimEnd();
}

/** One line for each note in the Brainstorm section. */
export function noteLinesOf({ section }: Snapshot): string[] {
  if (section.state !== "present") return [];
  return section.notes.map(({ lane, text, done }) => `${LANE_TITLES[lane]}${done ? " (done)" : ""}: ${text}`);
}
