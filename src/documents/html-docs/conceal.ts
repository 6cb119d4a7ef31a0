import type { Change, Reading } from "../host.ts";
import { notesOf } from "../note-text.ts";
import { unsupportedPlace } from "./problems.ts";

/** A shorter token would match ordinary words. */
const SHORTEST_SECRET = 6;

/** Keeps every offset. */
export function conceal(text: string, secrets: readonly string[]): string {
  return secrets
    .flatMap((secret) => (secret.length < SHORTEST_SECRET ? [] : [secret, encodeURIComponent(secret)]))
    .reduce((rest, secret) => rest.replaceAll(secret, "•".repeat(secret.length)), text);
}

/** A document may quote its own share link, and what is read goes on to models and records. */
export function concealIn(reading: Reading, secrets: readonly string[]): Reading {
  const hide = (text: string): string => conceal(text, secrets);
  const [text, title, notes] = [hide(reading.text), hide(reading.title), notesOf(reading)];
  const shown = notes.map((note) => ({ ...note, text: hide(note.text) }));
  const blocks =
    text === reading.text
      ? reading.blocks
      : reading.blocks.map((block) => ({ ...block, text: hide(block.text), headings: block.headings.map(hide) }));

  function plan(change: Change): ReturnType<Reading["plan"]> {
    if (change.kind === "edit_text") {
      const isSecret = change.splices.some(({ from, to }) => text.slice(from, to) !== reading.text.slice(from, to));
      if (isSecret) return unsupportedPlace("touches a share token or a key");
    }
    if (change.kind === "rewrite_note" && change.note && change.note.text === shown[change.index]?.text) {
      return reading.plan({ ...change, note: { ...change.note, text: notes[change.index]?.text ?? "" } });
    }
    return reading.plan(change);
  }

  const section = reading.section.state === "present" ? { ...reading.section, notes: shown } : reading.section;
  return { ...reading, title, text, blocks, section, plan };
}
