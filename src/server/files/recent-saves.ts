import type { TextSplice } from "../../contracts/splices.ts";
import { diffText } from "./text-diff.ts";

/** About as long as a formatter takes between reading a file and writing it. */
const REMEMBERED_MS = 3000;
const SEARCH_MS = 250;

interface Replaced {
  readonly text: string;
  readonly time: number;
}

/**
 * What our latest saves replaced. We save several times a second while a person types, so another program
 * can read the file before one of those saves and write it after, cutting words out of their sentence.
 */
export class RecentSaves {
  #replaced: Replaced[] = [];

  add(replacedText: string): void {
    this.#replaced = [{ text: replacedText, time: performance.now() }, ...this.#fresh()];
  }

  clear(): void {
    this.#replaced = [];
  }

  /** Splices that put back into `theirs` what it never saw of `ours`. None if it is nearest to `ours` itself. */
  missedBy(theirs: string, ours: string): TextSplice[] {
    const earlier = this.#fresh();
    if (earlier.length === 0) return [];
    const deadline = performance.now() + SEARCH_MS;
    let nearest = { text: ours, splices: diffText(ours, theirs) };
    for (const { text } of earlier) {
      if (performance.now() > deadline) break;
      const splices = diffText(text, theirs);
      if (size(splices) < size(nearest.splices)) nearest = { text, splices };
    }
    return diffText(nearest.text, ours).flatMap((splice) => rebase(splice, nearest.splices));
  }

  #fresh(): Replaced[] {
    return this.#replaced.filter(({ time }) => performance.now() - time < REMEMBERED_MS);
  }
}

function size(splices: readonly TextSplice[]): number {
  return splices.reduce((sum, { from, to, text }) => sum + to - from + text.length, 0);
}

/** Where both changed the same words, the other program's stand. */
function rebase(ours: TextSplice, theirs: readonly TextSplice[]): TextSplice[] {
  if (theirs.some(({ from, to }) => from < ours.to && ours.from < to)) return [];
  const before = theirs.filter(({ from, to }) => to <= ours.from && from < ours.to);
  const shift = before.reduce((sum, { from, to, text }) => sum + text.length - (to - from), 0);
  return [{ from: ours.from + shift, to: ours.to + shift, text: ours.text }];
}
