import { sql } from "kysely";
import { DuckError } from "../../contracts/errors.ts";
import type { Database, Sql } from "./schema.ts";

type Migration = (kind: Database["kind"]) => readonly string[];

/** A database's version is how many of these it has had. Add to the end, and never change one that has shipped. */
const MIGRATIONS: readonly Migration[] = [
  (kind) => [
    `create table sessions (
      user_id text not null, id text not null, log_id text unique, provider text, document_id text,
      started_at bigint not null, touched_at bigint not null, primary key (user_id, id))`,
    `create table events (
      log_id text not null references sessions (log_id) on delete cascade, id text not null,
      type text not null, at bigint not null, body text not null, words text not null, primary key (log_id, id))`,
    `create table endings (
      log_id text primary key references sessions (log_id) on delete cascade, at bigint not null,
      turns integer not null, outline text not null, words text not null, record text not null)`,
    "create table clearings (user_id text primary key, at bigint not null)",
    // Counts that a crash forgets do no harm, and an unlogged table spares each request a wait for the disk.
    `create ${kind === "postgres" ? "unlogged " : ""}table rate_limits (
      key text primary key, hits integer not null, resets_at bigint not null)`,
    "create table codes (hash text primary key, client text not null, expires_at bigint not null)",
    "create table credentials (hash text primary key, client text not null, created_at bigint not null)",
  ],
];

/** Each begins a transaction that no other process can be in at the same time. */
const BEGIN_ALONE = {
  sqlite: ["begin immediate"],
  postgres: ["begin", "select pg_advisory_xact_lock(hashtext('rubber-duck migrations'))"],
};

/** Safe when several processes start together. Closes the database if it fails. */
export async function migrate(database: Database): Promise<Database> {
  try {
    await database.sql.connection().execute(async (connection) => {
      await run(connection, BEGIN_ALONE[database.kind]);
      await upgrade(connection, database.kind);
      await run(connection, ["commit"]);
    });
    return database;
  } catch (error) {
    await database.sql.destroy();
    throw error;
  }
}

async function upgrade(connection: Sql, kind: Database["kind"]): Promise<void> {
  await run(connection, ["create table if not exists migrations (version integer primary key)"]);
  const applied = (await connection.selectFrom("migrations").select("version").execute()).length;
  if (applied > MIGRATIONS.length) {
    throw new DuckError("database_too_new", "A newer Rubber Duck has used this database. Update this one to open it.");
  }
  for (const [index, migration] of MIGRATIONS.entries()) {
    if (index < applied) continue;
    await run(connection, migration(kind));
    await connection
      .insertInto("migrations")
      .values({ version: index + 1 })
      .execute();
  }
}

async function run(connection: Sql, statements: readonly string[]): Promise<void> {
  for (const statement of statements) await sql.raw(statement).execute(connection);
}
