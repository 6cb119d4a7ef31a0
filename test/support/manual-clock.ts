import { setImmediate } from "node:timers/promises";
import type { Clock } from "../../src/contracts/clock.ts";

/** Time that passes only when a test says so. */
export class ManualClock implements Clock {
  #now = Date.UTC(2026, 0, 5, 9);
  readonly #timers = new Set<{ at: number; task: () => void }>();

  get pendingTimers() {
    return this.#timers.size;
  }

  now() {
    return this.#now;
  }

  after(ms: number, task: () => void, signal?: AbortSignal) {
    const cancel = () => {
      this.#timers.delete(timer);
      signal?.removeEventListener("abort", cancel);
    };
    const run = () => {
      cancel();
      task();
    };
    const timer = { at: this.#now + Math.max(0, ms), task: run };
    if (!signal?.aborted) this.#timers.add(timer);
    signal?.addEventListener("abort", cancel);
    return cancel;
  }

  /** Runs each timer that falls due, in order, and lets every promise settle after each. */
  async advance(ms = 0) {
    const end = this.#now + ms;
    for (;;) {
      await setImmediate();
      const next = [...this.#timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at)[0];
      this.#now = next?.at ?? end;
      if (!next) return;
      next.task();
    }
  }
}
