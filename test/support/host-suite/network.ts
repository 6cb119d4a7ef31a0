import type { Clock } from "../../../src/contracts/clock.ts";
import { systemClock } from "../../../src/contracts/clock.ts";
import type { Fetch, Network } from "../../../src/contracts/http.ts";
import type { Fault } from "./harness.ts";

/** Waits shorter than this are backoffs, and pass at once. Longer ones are time-outs. */
const LONGEST_BACKOFF_MS = 9_000;

/** A network that can fail one chosen request, on a clock that makes nobody wait. */
export class FaultyNetwork implements Network {
  requests = 0;
  /** Whether the planned fault has happened. */
  struck = false;
  readonly #reach: Fetch;
  readonly #timeouts = new Set<() => void>();
  #skipped = 0;
  #planned: { at: number; fault: Fault } | undefined;

  constructor(reach: Fetch = (url, init) => fetch(url, init)) {
    this.#reach = reach;
  }

  /** Fails the nth request from now, counting from 0. */
  failRequest(nth: number, fault: Fault) {
    this.#planned = { at: this.requests + nth, fault };
    this.struck = false;
  }

  /** Ends any planned fault, and lets a minute pass, as a person does before trying again. */
  heal() {
    this.#planned = undefined;
    this.#skipped += 60_000;
  }

  readonly clock: Clock = {
    now: () => Date.now() + this.#skipped,
    after: (ms, task, signal) => {
      const skip = () => {
        this.#skipped += ms;
        task();
      };
      if (ms <= LONGEST_BACKOFF_MS) return systemClock.after(0, skip, signal);
      const cancel = () => void this.#timeouts.delete(skip);
      this.#timeouts.add(skip);
      signal?.addEventListener("abort", cancel);
      return cancel;
    },
  };

  readonly fetch: Fetch = async (url, init) => {
    const fault = this.#planned?.at === this.requests++ ? this.#planned.fault : undefined;
    if (!fault) return this.#reach(url, init);
    this.struck = true;
    if (fault === "before") throw new TypeError("fetch failed");
    if (fault === "rate_limited") {
      const error = { code: "rate_limited", message: "Too many requests." };
      return Response.json({ error }, { status: 429, headers: { "retry-after": "1" } });
    }
    await (await this.#reach(url, init)).arrayBuffer();
    if (fault === "lost_reply") throw new TypeError("fetch failed");
    if (fault === "garbage") return new Response("<html>Sign in to this network</html>");
    return this.#hang(init.signal);
  };

  #hang(signal: AbortSignal | null | undefined): Promise<never> {
    return new Promise((_, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason));
      const due = [...this.#timeouts];
      this.#timeouts.clear();
      if (due.length === 0) throw new Error("A request that hangs has no time-out on the network's clock.");
      for (const expire of due) expire();
    });
  }
}
