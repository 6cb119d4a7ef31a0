import { applySplices } from "../../contracts/splices.ts";
import type { Splice } from "../host.ts";
import { overlaps } from "../spans.ts";
import { wordSplices } from "../word-diff.ts";
import type { Region } from "./page.ts";

interface Reversal {
  readonly key: string;
  /** The region as the edit left it, and what takes the edit back out of that. */
  readonly source: string;
  readonly splices: readonly Splice[];
}

const REMEMBERED_LENGTH = 10_000_000;
const TRIED = 50;

/** An undo carries only words. This remembers their source, for as long as the document is open. */
export class Reversals {
  readonly #known: Reversal[] = [];
  #length = 0;

  remember({ key, source }: Region, edits: readonly Splice[]): void {
    let shift = 0;
    const splices = edits.map(({ from, to, text }) => {
      const start = from + shift;
      shift += text.length - (to - from);
      return { from: start, to: start + text.length, text: source.slice(from, to) };
    });
    this.#known.push({ key, source: applySplices(source, edits), splices });
    this.#length += source.length + shift;
    while (this.#length > REMEMBERED_LENGTH) this.#length -= this.#known.shift()?.source.length ?? this.#length;
  }

  /** Ways to take an edit out of the region as it is now, the latest edit first. */
  *recall(region: Region): Generator<Splice[]> {
    const edits = this.#known.filter(({ key }) => key === region.key).slice(-TRIED);
    for (const { source, splices } of edits.reverse()) {
      const since = wordSplices(source, region.source);
      if (!since.some((change) => splices.some((splice) => overlaps(change, splice)))) yield carried(splices, since);
    }
  }
}

function carried(splices: readonly Splice[], changes: readonly Splice[]): Splice[] {
  return splices.map(({ from, to, text }) => {
    const earlier = changes.filter((change) => change.to <= from);
    const shift = earlier.reduce((sum, change) => sum + change.text.length - (change.to - change.from), 0);
    return { from: from + shift, to: to + shift, text };
  });
}
