import { SilentDuck } from "./silent-duck.ts";

const MOST_TOPICS = 64;
const IDLE_MS = 30 * 60_000;

/** A duck for each explanation that is going on. Expiry is checked on use, so no timer keeps the process alive. */
export class Topics {
  readonly #now: () => number;
  /** Least recently used first. */
  readonly #open = new Map<string, { readonly duck: SilentDuck; readonly usedAt: number }>();

  constructor(now: () => number) {
    this.#now = now;
  }

  duckFor(topic: string): SilentDuck {
    const now = this.#now();
    for (const [name, { usedAt }] of this.#open) {
      const needsRoom = this.#open.size >= MOST_TOPICS && !this.#open.has(topic);
      if (needsRoom || now - usedAt > IDLE_MS) this.#open.delete(name);
    }
    const duck = this.#open.get(topic)?.duck ?? new SilentDuck();
    this.#open.delete(topic);
    this.#open.set(topic, { duck, usedAt: now });
    return duck;
  }
}
