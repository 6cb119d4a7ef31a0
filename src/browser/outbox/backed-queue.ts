import type { Entry, Queue } from "./queue.ts";

/** A queue that never throws: what storage will not take stays in memory, and is uploaded from there. */
export class BackedQueue implements Queue {
  readonly #storage: Queue;
  /** Entries on their way into storage, and those that it refused. */
  readonly #memory = new Set<Entry>();
  /** Ids of entries that are done with, but that storage would not delete. The next page sends them again. */
  readonly #undeleted = new Set<string>();
  #failure: unknown;

  constructor(storage: Queue) {
    this.#storage = storage;
  }

  /** Why storage refused an entry. It is forgotten once storage works again and nothing is in memory alone. */
  get failure(): unknown {
    return this.#failure;
  }

  async add(entry: Entry): Promise<void> {
    this.#memory.add(entry);
    try {
      await this.#storage.add(entry);
      this.#memory.delete(entry);
      if (this.#memory.size === 0) this.#failure = undefined;
    } catch (error) {
      this.#failure = error;
    }
  }

  async read(filter: Parameters<Queue["read"]>[0] = {}): Promise<Entry[]> {
    const held = [...this.#memory].filter(({ sessionId }) => (filter.sessionId ?? sessionId) === sessionId);
    const limit = filter.limit && filter.limit + this.#undeleted.size;
    const stored = await this.#storage.read({ ...filter, limit }).catch(() => []);
    const entries = [...new Map([...stored, ...held].map((entry) => [entry.id, entry])).values()];
    return entries
      .filter(({ id }) => !this.#undeleted.has(id))
      .sort(inQueueOrder)
      .slice(0, filter.limit);
  }

  async count(): Promise<number> {
    const stored = await this.#storage.count().catch(() => 0);
    return Math.max(0, stored - this.#undeleted.size) + this.#memory.size;
  }

  async remove(entries: readonly Entry[]): Promise<void> {
    const ids = new Set(entries.map(({ id }) => id));
    const held = new Set([...this.#memory].map(({ id }) => id));
    this.#release(({ id }) => ids.has(id));
    await this.#storage.remove(entries).catch(() => {
      for (const id of ids) if (!held.has(id)) this.#undeleted.add(id);
    });
  }

  async clear(sessionId?: string): Promise<void> {
    this.#release((entry) => (sessionId ?? entry.sessionId) === entry.sessionId);
    await this.#storage.clear(sessionId).catch(async () => this.remove(await this.read({ sessionId })));
  }

  #release(matches: (entry: Entry) => boolean): void {
    for (const entry of this.#memory) if (matches(entry)) this.#memory.delete(entry);
  }
}

function inQueueOrder(a: Entry, b: Entry): number {
  if (a.sessionId === b.sessionId) return a.order - b.order;
  return a.sessionId < b.sessionId ? -1 : 1;
}
