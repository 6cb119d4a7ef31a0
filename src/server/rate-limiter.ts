import { sql } from "kysely";
import type { Clock } from "../contracts/clock.ts";
import { DuckError } from "../contracts/errors.ts";
import type { RateLimit } from "./routing.ts";
import type { Sql, Tables } from "./store/schema.ts";

const WINDOW_MS = 60_000;
/** Keeps a statement far below both databases' limits on parameters. */
const KEYS_PER_WRITE = 1_000;

type Count = Omit<Tables["rate_limits"], "key">;
interface Waiter {
  resolve(count: Count): void;
  reject(error: unknown): void;
}

/**
 * Counts in the database, so that all instances agree. A window opens at its first hit.
 * Hits that arrive during a write share the next one, so under load a request pays for a small part of a query.
 * `@fastify/rate-limit` would need all of this as its store, and it counts only whole requests, by one key each:
 * here a deep think counts against two limits once it has proved valid, and a right pairing code is refunded.
 */
export class RateLimiter {
  readonly #sql: Sql;
  readonly #clock: Clock;
  readonly #waiting = new Map<string, Waiter[]>();
  #writing = false;

  constructor(store: Sql, clock: Clock) {
    this.#sql = store;
    this.#clock = clock;
  }

  async spend({ name, perMinute }: RateLimit, who: string): Promise<void> {
    const { hits, resets_at } = await this.#hit(`${name}:${who}`);
    if (hits <= perMinute) return;
    const retryAfterMs = Math.max(1, resets_at - this.#clock.now());
    const message = `Too many ${name}: the limit is ${perMinute} a minute. Try again in ${Math.ceil(retryAfterMs / 1000)} s.`;
    throw new DuckError("rate_limited", message, { status: 429, retryAfterMs });
  }

  /** Takes back one hit that turned out not to count. */
  async refund({ name }: RateLimit, who: string): Promise<void> {
    await this.#sql
      .updateTable("rate_limits")
      .set({ hits: sql`hits - 1` })
      .where("key", "=", `${name}:${who}`)
      .execute();
  }

  async purge(): Promise<void> {
    await this.#sql.deleteFrom("rate_limits").where("resets_at", "<=", this.#clock.now()).execute();
  }

  #hit(key: string): Promise<Count> {
    return new Promise((resolve, reject) => {
      const waiters = this.#waiting.get(key) ?? [];
      waiters.push({ resolve, reject });
      this.#waiting.set(key, waiters);
      if (!this.#writing) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.#writing = true;
    while (this.#waiting.size > 0) {
      const batch = new Map([...this.#waiting].slice(0, KEYS_PER_WRITE));
      for (const key of batch.keys()) this.#waiting.delete(key);
      try {
        for (const { key, hits, resets_at } of await this.#write(batch)) {
          batch.get(key)?.forEach(({ resolve }, index, { length }) => {
            resolve({ hits: hits - length + index + 1, resets_at });
          });
        }
      } catch (error) {
        for (const { reject } of [...batch.values()].flat()) reject(error);
      }
    }
    this.#writing = false;
  }

  #write(batch: ReadonlyMap<string, readonly Waiter[]>): Promise<Tables["rate_limits"][]> {
    const now = this.#clock.now();
    // Instances lock their rows in the same order, so they cannot deadlock.
    const rows = [...batch.keys()]
      .sort()
      .map((key) => ({ key, hits: batch.get(key)?.length ?? 0, resets_at: now + WINDOW_MS }));
    const open = sql`rate_limits.resets_at > ${now}`;
    return this.#sql
      .insertInto("rate_limits")
      .values(rows)
      .onConflict((conflict) =>
        conflict.column("key").doUpdateSet({
          hits: sql`excluded.hits + case when ${open} then rate_limits.hits else 0 end`,
          resets_at: sql`case when ${open} then rate_limits.resets_at else excluded.resets_at end`,
        }),
      )
      .returningAll()
      .execute();
  }
}
