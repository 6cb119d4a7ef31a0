import { type SelectQueryBuilder, type SqlBool, sql } from "kysely";
import { DuckError } from "../../contracts/errors.ts";
import { inOrder, type SessionEvent, sessionEventSchema } from "../../contracts/events.ts";
import { type SessionRecord, sessionRecordSchema } from "../../contracts/record.ts";
import type { RouteReply } from "../../contracts/routes/route.ts";
import type { getSession, listSessions, SessionSummary } from "../../contracts/routes/sessions.ts";
import type { Call } from "../routing.ts";
import { sessionNotFound } from "../store/failures.ts";
import type { Sql, Tables } from "../store/schema.ts";
import { completeRecord } from "./complete-record.ts";
import type { SessionKey } from "./session-store.ts";
import { patternsFor } from "./words.ts";

type Query = Call<typeof listSessions>["query"];
type Sessions = SelectQueryBuilder<Tables, "sessions", object>;

const MOST_SEARCH_WORDS = 50;
/** The few events that a line of the history depends on. Turns are only counted. */
const OUTLINE_EVENTS: readonly SessionEvent["type"][] = [
  "started",
  "resumed",
  "ended",
  "note",
  "note_held",
  "note_removed",
];

/** Reads sessions, each for its owner alone. */
export class History {
  readonly #sql: Sql;
  readonly #expiredUntil: () => number;

  constructor(store: Sql, expiredUntil: () => number) {
    this.#sql = store;
    this.#expiredUntil = expiredUntil;
  }

  async read({ userId, id }: SessionKey): Promise<RouteReply<typeof getSession>> {
    const session = await this.#sessionsOf(userId)
      .where("id", "=", id)
      .leftJoin("endings", "endings.log_id", "sessions.log_id")
      .select(["sessions.log_id", "record"])
      .executeTakeFirst();
    if (!session) throw sessionNotFound();
    const events = await this.#events(session.log_id);
    return { record: completeRecord(id, events, parseRecord(session.record)), events };
  }

  async list(userId: string, query: Query): Promise<RouteReply<typeof listSessions>> {
    const rows = await matching(this.#sessionsOf(userId), query)
      .leftJoin("endings", "endings.log_id", "sessions.log_id")
      .select(["id", "sessions.log_id", "started_at", "outline", "turns"])
      .orderBy("started_at", "desc")
      .orderBy("id", "desc")
      .limit(query.limit + 1)
      .execute();
    const page = rows.slice(0, query.limit);
    const last = rows.length > page.length ? page.at(-1) : undefined;
    const sessions: SessionSummary[] = [];
    for (const row of page) sessions.push(await this.#summarise(row));
    return { sessions, nextCursor: last ? `${last.started_at}.${last.id}` : null };
  }

  #sessionsOf(userId: string): Sessions {
    return this.#sql
      .selectFrom("sessions")
      .where("user_id", "=", userId)
      .where("touched_at", ">", this.#expiredUntil());
  }

  async #summarise({ id, log_id, started_at, outline, turns }: ListedRow): Promise<SessionSummary> {
    const { document, timings, summary, notes } = completeRecord(
      id,
      await this.#events(log_id, OUTLINE_EVENTS),
      parseRecord(outline),
    );
    const totals = await this.#sql
      .selectFrom("events")
      .where("log_id", "=", log_id)
      .select(sql<number>`coalesce(max(at), 0)`.as("updatedAt"))
      .select(sql<number>`count(*) filter (where type in ('heard', 'said'))`.as("turns"))
      .executeTakeFirstOrThrow();
    return {
      id,
      document,
      startedAt: started_at,
      updatedAt: Math.max(timings.updatedAt, totals.updatedAt),
      endedAt: timings.endedAt,
      summary,
      turns: Math.max(totals.turns, turns ?? 0),
      notes: notes.filter(({ hold }) => hold?.reason !== "suggested").length,
    };
  }

  async #events(logId: string | null, types?: readonly string[]): Promise<SessionEvent[]> {
    const all = this.#sql.selectFrom("events").select("body").where("log_id", "=", logId);
    const rows = await (types ? all.where("type", "in", types) : all).execute();
    return inOrder(rows.map(({ body }) => sessionEventSchema.parse(JSON.parse(body))));
  }
}

interface ListedRow extends Pick<Tables["sessions"], "id" | "log_id" | "started_at"> {
  readonly outline: string | null;
  readonly turns: number | null;
}

function matching(all: Sessions, { provider, documentId, q, cursor }: Query): Sessions {
  let sessions = q?.trim() ? containing(all, q) : all;
  if (provider) sessions = sessions.where("provider", "=", provider);
  if (documentId) sessions = sessions.where("document_id", "=", JSON.stringify(documentId));
  if (!cursor) return sessions;
  const [startedAt, id] = cursor.split(".");
  return sessions.where(sql<SqlBool>`(started_at, id) < (${Number(startedAt)}, ${id})`);
}

function containing(all: Sessions, query: string): Sessions {
  const patterns = patternsFor(query);
  if (patterns.length > MOST_SEARCH_WORDS) {
    throw new DuckError("invalid_request", `Search for at most ${MOST_SEARCH_WORDS} words.`, { status: 400 });
  }
  if (patterns.length === 0) return all.where(sql.lit(false));
  const occurs = (table: string, pattern: string): unknown =>
    sql`exists (select 1 from ${sql.table(table)} as part where part.log_id = sessions.log_id and part.words like ${pattern})`;
  return patterns.reduce(
    (sessions, pattern) =>
      sessions.where(sql<SqlBool>`(${occurs("endings", pattern)} or ${occurs("events", pattern)})`),
    all,
  );
}

function parseRecord(json: string | null): SessionRecord | undefined {
  return json === null ? undefined : sessionRecordSchema.parse(JSON.parse(json));
}
