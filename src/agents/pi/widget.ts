import { stripVTControlCharacters } from "node:util";
import { visibleWidth } from "@earendil-works/pi-tui";

const STAY_MS = 30_000;
const STEP_MS = 120;
const STEPS = 6;
/** pi pads a widget's lines, and wraps one that is too long. */
const PADDING = 2;
const LONGEST_LINE = 1000;

/** Draws lines above the editor, or with `undefined` clears them. */
type Draw = (lines: string[] | undefined) => void;

/** The duck above pi's editor. It owns one timer at most. */
export class Widget {
  readonly #columns: () => number;
  #draw: Draw | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(columns: () => number) {
    this.#columns = columns;
  }

  show(draw: Draw, stretches: number, latest: string | undefined): void {
    this.#draw = draw;
    const progress = stretches === 0 ? "Listening" : `Stretch ${stretches}`;
    draw([`🐤 ${latest ?? "…"}`, `   ${progress} · you can speak at any time`].map((line) => this.#fit(line)));
    this.#after(STAY_MS, () => this.#waddle(0));
  }

  clear(): void {
    const draw = this.#draw;
    this.forget();
    draw?.(undefined);
  }

  /** For when the session is gone: drawing on its interface would throw, and from a timer that kills pi. */
  forget(): void {
    clearTimeout(this.#timer);
    this.#draw = undefined;
  }

  #waddle(step: number): void {
    if (step === STEPS) {
      this.clear();
      return;
    }
    this.#draw?.([this.#fit(`${"· ".repeat(step + 1)}${step % 2 === 0 ? "🐤" : "🐥"}`)]);
    this.#after(STEP_MS, () => this.#waddle(step + 1));
  }

  #after(ms: number, task: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(task, ms).unref();
  }

  #fit(line: string): string {
    const room = this.#columns() - PADDING;
    const plain = stripVTControlCharacters(line.slice(0, LONGEST_LINE)).replace(
      /[\p{Cc}\p{Cs}\u202A-\u202E\u2066-\u2069]/gu,
      "",
    );
    if (visibleWidth(plain) <= room) return plain;
    let kept = "";
    for (const { segment } of new Intl.Segmenter().segment(plain)) {
      if (visibleWidth(kept + segment) >= room) break;
      kept += segment;
    }
    return `${kept}…`;
  }
}
