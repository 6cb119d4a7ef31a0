import type { Run } from "./paragraphs.ts";

/** Text that an edit took out, as it was formatted. */
export interface Removal {
  readonly removed: string;
  readonly inserted: string;
  /** The text just before it, which tells two removals of the same words apart. */
  readonly left: string;
  readonly runs: readonly Pick<Run, "text" | "style">[];
  /** It stood just after an image or a footnote mark. */
  readonly followedObject: boolean;
}

const REMEMBERED = 2_000;

/** An undo carries only words. This remembers how they looked, for as long as the document is open. */
export class Removals {
  #known: readonly Removal[] = [];

  remember(removals: readonly Removal[]): void {
    this.#known = [...this.#known, ...removals].slice(-REMEMBERED);
  }

  /** Nothing, if the same words were removed in several formats and `left` does not say which is meant. */
  recall({ removed, inserted, left }: Pick<Removal, "removed" | "inserted" | "left">): Removal | undefined {
    const candidates = this.#known.filter((each) => each.removed === removed && each.inserted === inserted);
    const formats = new Set(candidates.map(({ runs }) => JSON.stringify(runs)));
    return candidates.findLast((each) => each.left === left) ?? (formats.size === 1 ? candidates.at(-1) : undefined);
  }
}
