import { randomId } from "../../../src/contracts/clock.ts";
import type { Outcome } from "../../../src/contracts/errors.ts";
import { GuardedDocument } from "../../../src/documents/guarded-document.ts";
import type { Snapshot } from "../../../src/documents/host.ts";
import { notesOf } from "../../../src/documents/note-text.ts";
import type { HostHarness, Paragraph } from "./harness.ts";
import { FaultyNetwork } from "./network.ts";

export function proseOf({ blocks }: Snapshot) {
  return blocks.filter(({ level, text }) => level === undefined && text.trim()).map(({ text }) => text.trim());
}

export function unwrap<T>(outcome: Outcome<T>): T {
  if (!outcome.ok) throw new Error(`Refused with ${outcome.code}: ${outcome.message}`);
  return outcome.value;
}

/** A new document, the Duck's guarded view of it, and a second pair of eyes that no fault touches. */
export async function openDocument(
  harness: HostHarness,
  paragraphs: readonly Paragraph[],
  options?: { readOnly?: boolean },
) {
  const hosted = await harness.create(paragraphs, options);
  const network = new FaultyNetwork(harness.fetch);
  const host = hosted.host(network);
  const witness = hosted.host(new FaultyNetwork(harness.fetch));
  return {
    hosted,
    network,
    host,
    witness,
    document: new GuardedDocument(host, randomId),
    prose: async () => proseOf(await witness.read()),
    notes: async () => notesOf(await witness.read()),
  };
}
