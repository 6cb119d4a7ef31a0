import type { Run } from "./paragraphs.ts";

/** Text that an edit took out, as it was formatted. */
export interface Removal {
  readonly removed: string;
  readonly inserted: string;
  readonly runs: readonly Pick<Run, "text" | "style">[];
  /** It stood just after an image or a footnote mark. */
  readonly followedObject: boolean;
}

const REMEMBERED = 2_000;

/** An undo carries only words. This remembers how they looked, for as long as the document is open. */
export class Removals {
  /** `undefined` where the same words were removed in two formats, so that neither is guessed. */
  readonly #known = new Map<string, Removal | undefined>();

  remember(removals: readonly Removal[]): void {
    for (const removal of removals) {
      const key = JSON.stringify([removal.removed, removal.inserted]);
      const differs = this.#known.has(key) && JSON.stringify(this.#known.get(key)) !== JSON.stringify(removal);
      this.#known.set(key, differs ? undefined : removal);
    }
    for (const oldest of this.#known.keys()) {
      if (this.#known.size <= REMEMBERED) break;
      this.#known.delete(oldest);
    }
  }

  recall(removed: string, inserted: string): Removal | undefined {
    return this.#known.get(JSON.stringify([removed, inserted]));
  }
}
