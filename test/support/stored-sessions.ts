import type { ApiClient } from "../../src/contracts/api-client.ts";
import { systemClock } from "../../src/contracts/clock.ts";
import type { EventDraft, SessionEvent } from "../../src/contracts/events.ts";
import { foldEvents, type SessionRecord } from "../../src/contracts/record.ts";
import * as routes from "../../src/contracts/routes/sessions.ts";
import { openPostgres } from "../../src/server/store/postgres.ts";
import { IN_MEMORY, openSqlite } from "../../src/server/store/sqlite.ts";
import { createDatabase, havePostgres } from "./postgres.ts";

export const draft = {
  started: (id = "/notes/plan.md", title = "Plan"): EventDraft => ({
    type: "started",
    document: { provider: "markdown", id, title },
    voice: "listener",
  }),
  heard: (text: string, turnId = crypto.randomUUID()): EventDraft => ({
    type: "heard",
    turnId,
    text,
    source: "typed",
    spokenAt: 1,
  }),
  note: (text: string, noteId = crypto.randomUUID()): EventDraft => ({ type: "note", noteId, lane: "decisions", text }),
  ended: (summary = ""): EventDraft => ({ type: "ended", reason: "user", summary }),
};

/** Numbers the drafts from `seq`, a millisecond apart. */
export function stamp(drafts: EventDraft[], at = Date.now(), seq = 0): SessionEvent[] {
  return drafts.map((event, index) => ({ ...event, id: `e${seq + index}`, seq: seq + index, at: at + index }));
}

/** The session routes, in few words. */
export function sessionsOf(api: ApiClient) {
  const list = (query = {}) => api.call(routes.listSessions, { query });
  return {
    list,
    ids: async (query = {}) => (await list(query)).sessions.map(({ id }) => id),
    append: async (id: string, events: SessionEvent[]) =>
      (await api.call(routes.appendEvents, { params: { id }, body: { events } })).stored,
    end: (id: string, events: SessionEvent[], changes: Partial<SessionRecord> = {}) =>
      api.call(routes.endSession, { params: { id }, body: { ...foldEvents(id, events), ...changes } }),
    read: (id: string) => api.call(routes.getSession, { params: { id } }),
    delete: async (id: string) => (await api.call(routes.deleteSession, { params: { id } })).deleted,
    deleteAll: async () => (await api.call(routes.deleteAllSessions, {})).deleted,
  };
}

/** A clock that stands still until it is moved. Its timers are real. */
export function stoppedClock(time = Date.now()) {
  const clock = { time, now: () => clock.time, after: systemClock.after };
  return clock;
}

/** Each kind of database that can be tested here, with a way to get an empty one. */
export function databaseKinds(tests: string) {
  const sqlite = { kind: "SQLite", open: async () => ({ database: await openSqlite(IN_MEMORY), drop() {} }) };
  const postgres = {
    kind: "PostgreSQL",
    async open() {
      const { url, drop } = await createDatabase();
      return { database: await openPostgres(url), drop };
    },
  };
  return havePostgres(tests) ? [sqlite, postgres] : [sqlite];
}
