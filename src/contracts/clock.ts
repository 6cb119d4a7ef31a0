export interface Clock {
  /** Milliseconds since the epoch. */
  now(): number;
  /** Runs `task` once after `ms`, unless `signal` aborts or the returned function is called first. */
  after(ms: number, task: () => void, signal?: AbortSignal): () => void;
}

/** Makes an id that is unique everywhere, of letters, digits, `-` and `_`. */
export type NewId = () => string;

export const systemClock: Clock = {
  now: () => Date.now(),
  after(ms, task, signal) {
    if (signal?.aborted) return () => {};
    const cancel = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    };
    const timer = setTimeout(() => {
      cancel();
      task();
    }, ms);
    signal?.addEventListener("abort", cancel);
    return cancel;
  },
};

export const randomId: NewId = () => crypto.randomUUID();

/** Rejects with the signal's reason when it aborts. */
export function sleep(clock: Clock, ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const stop = (): void => reject(signal?.reason);
    const wake = (): void => {
      signal?.removeEventListener("abort", stop);
      resolve();
    };
    signal?.addEventListener("abort", stop, { once: true });
    clock.after(ms, wake, signal);
  });
}

/** Runs `task` again and again, `ms` after each run finishes. `task` must not throw. */
export function repeat(clock: Clock, ms: number, task: () => Promise<void> | void, signal: AbortSignal): void {
  const run = async (): Promise<void> => {
    await task();
    repeat(clock, ms, task, signal);
  };
  clock.after(ms, () => void run(), signal);
}
