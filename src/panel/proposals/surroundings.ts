import { findInSnapshot } from "../../documents/anchor.ts";
import type { Snapshot } from "../../documents/host.ts";
import { blockAt } from "../../documents/outline.ts";

const REACH = 70;

export interface Surroundings {
  readonly left: string;
  readonly right: string;
}

/** The words on each side of an anchor, within its paragraph. There are none unless it stands exactly once. */
export function surroundingsOf(snapshot: Snapshot, anchor: string): Surroundings | undefined {
  const [place, another] = findInSnapshot(snapshot, anchor);
  if (!place || another) return undefined;
  const from = blockAt(snapshot, place.from)?.from ?? place.from;
  const to = Math.max(place.to, blockAt(snapshot, place.to)?.to ?? 0);
  const left = snapshot.text.slice(Math.max(from, place.from - REACH), place.from);
  const right = snapshot.text.slice(place.to, Math.min(to, place.to + REACH));
  // A cut side loses its broken word, where the script has spaces to tell by.
  return {
    left: unwrap(place.from - from > REACH ? `…${left.slice(left.indexOf(" ") + 1)}` : left),
    right: unwrap(to - place.to > REACH ? `${right.replace(/ \S*$/, "")}…` : right),
  };
}

function unwrap(text: string): string {
  return text.replace(/\s+/g, " ");
}
