import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { SessionEvent } from "../../contracts/events.ts";
import type { SessionRecord } from "../../contracts/record.ts";

export type Payload = { readonly event: SessionEvent } | { readonly record: SessionRecord };

export type Entry = Payload & {
  readonly sessionId: string;
  /** Rises within a session. */
  readonly order: number;
  readonly id: string;
};

/** Entries in order of session, then of `order`. Its methods may throw. */
export interface Queue {
  add(entry: Entry): Promise<void>;
  /** Without `sessionId`, the entries of every session. */
  read(filter?: { readonly sessionId?: string; readonly limit?: number }): Promise<Entry[]>;
  count(): Promise<number>;
  remove(entries: readonly Entry[]): Promise<void>;
  clear(sessionId?: string): Promise<void>;
}

type Key = [owner: string, sessionId: string, order: number, id: string];

interface Schema extends DBSchema {
  entries: { key: Key; value: Entry };
}

/** What one user recorded for one server. It is out of reach of every other queue. */
export function indexedDbQueue(server: string, userId: string): Queue {
  const owner = `${server} ${userId}`;
  let opening: Promise<IDBPDatabase<Schema>> | undefined;
  const forget = (): void => {
    opening = undefined;
  };
  const keyOf = ({ sessionId, order, id }: Entry): Key => [owner, sessionId, order, id];

  function rangeOf(sessionId?: string): IDBKeyRange {
    const prefix = sessionId === undefined ? [owner] : [owner, sessionId];
    // An array sorts after every string and number.
    return IDBKeyRange.bound(prefix, [...prefix, []]);
  }

  async function withDatabase<T>(work: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
    opening ??= openDB<Schema>("rubber-duck-outbox", 1, {
      upgrade: (database) => void database.createObjectStore("entries"),
      terminated: forget,
    });
    try {
      return await work(await opening);
    } catch (error) {
      forget();
      throw error;
    }
  }

  return {
    add: (entry) =>
      withDatabase(async (database) => {
        const transaction = database.transaction("entries", "readwrite", { durability: "strict" });
        await Promise.all([transaction.store.put(entry, keyOf(entry)), transaction.done]);
      }),
    read: ({ sessionId, limit } = {}) =>
      withDatabase((database) => database.getAll("entries", rangeOf(sessionId), limit)),
    count: () => withDatabase((database) => database.count("entries", rangeOf())),
    remove: (entries) =>
      withDatabase(async (database) => {
        const { store, done } = database.transaction("entries", "readwrite");
        await Promise.all([...entries.map((entry) => store.delete(keyOf(entry))), done]);
      }),
    clear: (sessionId) => withDatabase((database) => database.delete("entries", rangeOf(sessionId))),
  };
}
