import { z } from "zod";
import { styleSchema } from "./schema.ts";

/** Text that an edit took out, as it was formatted. */
export const removalSchema = z.object({
  removed: z.string(),
  inserted: z.string(),
  /** The text just before it, which tells two removals of the same words apart. */
  left: z.string(),
  runs: z.array(z.object({ text: z.string(), style: styleSchema })),
  /** It stood just after an image or a footnote mark. */
  followedObject: z.boolean(),
});
export type Removal = z.infer<typeof removalSchema>;

/** One document's removals. */
export interface RemovalStorage {
  read(): Promise<Removal[] | undefined>;
  write(removals: Removal[]): Promise<void>;
}

const REMEMBERED = 2_000;
/** In characters of JSON. The storage is small, and shared with other documents. */
const STORED_LENGTH = 100_000;

/** An undo carries only words. This remembers how they looked. Storage that fails costs only the formats. */
export class Removals {
  readonly loaded: Promise<void>;
  readonly #storage: RemovalStorage | undefined;
  #known: readonly Removal[] = [];

  constructor(storage?: RemovalStorage) {
    this.#storage = storage;
    this.loaded = this.#load();
  }

  async remember(removals: readonly Removal[]): Promise<void> {
    if (removals.length === 0) return;
    this.#known = [...this.#known, ...removals].slice(-REMEMBERED);
    await this.#storage?.write(newestThatFit(this.#known)).catch(() => undefined);
  }

  /** Nothing, if the same words were removed in several formats and `left` does not say which is meant. */
  recall({ removed, inserted, left }: Pick<Removal, "removed" | "inserted" | "left">): Removal | undefined {
    const candidates = this.#known.filter((each) => each.removed === removed && each.inserted === inserted);
    const formats = new Set(candidates.map(({ runs }) => JSON.stringify(runs)));
    return candidates.findLast((each) => each.left === left) ?? (formats.size === 1 ? candidates.at(-1) : undefined);
  }

  async #load(): Promise<void> {
    this.#known = (await this.#storage?.read().catch(() => undefined)) ?? [];
  }
}

function newestThatFit(removals: readonly Removal[]): Removal[] {
  let length = 0;
  const overflow = removals.findLastIndex((removal) => {
    length += JSON.stringify(removal).length;
    return length > STORED_LENGTH;
  });
  return removals.slice(overflow + 1);
}
