import { Kysely, type SqliteDatabase, SqliteDialect, sql } from "kysely";
import Libsql from "libsql";
import { sleep, systemClock } from "../../contracts/clock.ts";
import { codeOf } from "../../contracts/errors.ts";
import { migrate } from "./migrations.ts";
import type { Database, Sql } from "./schema.ts";
import { createPrivately, explain, explained } from "./sqlite-file.ts";

export const IN_MEMORY = ":memory:";

const BUSY_TIMEOUT_MS = 10_000;
const PRAGMAS = [
  `busy_timeout = ${BUSY_TIMEOUT_MS}`,
  "journal_mode = wal",
  "synchronous = full",
  "foreign_keys = on",
  "secure_delete = on",
  // Else a vacuum would leave a copy of every session in the system's temporary folder.
  "temp_store = memory",
];

/** Several processes may have one file open at once. */
export async function openSqlite(path: string): Promise<Database> {
  // SQLite gives its write-ahead log the mode of the main file.
  if (path !== IN_MEMORY) explained(path, () => createPrivately(path));
  const connection = explained(path, () => new Libsql(path));
  await configure(connection, path);
  const store: Sql = new Kysely({ dialect: new SqliteDialect({ database: explaining(connection, path) }) });
  return migrate({ kind: "sqlite", sql: store, scrub: () => scrub(store) });
}

async function configure(connection: Libsql.Database, path: string): Promise<void> {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      for (const pragma of PRAGMAS) connection.exec(`pragma ${pragma}`);
      return;
    } catch (error) {
      // Two processes that switch a new file to WAL together are refused at once, whatever the timeout.
      if (!codeOf(error).startsWith("SQLITE_BUSY") || Date.now() > deadline) throw explain(error, path);
      await sleep(systemClock, 20);
    }
  }
}

/**
 * `secure_delete` zeroes a deleted row, but not the copies left behind when rows moved between pages,
 * nor those in the log. A vacuum needs free space, so on a full disk we do without it.
 */
async function scrub(store: Sql): Promise<void> {
  try {
    await sql`vacuum`.execute(store);
  } catch (error) {
    if (codeOf(error) !== "disk_full") throw error;
  }
  await sql`pragma wal_checkpoint(truncate)`.execute(store);
}

function explaining(connection: Libsql.Database, path: string): SqliteDatabase {
  return {
    close: () => connection.close(),
    prepare(text) {
      // A full disk makes SQLite roll back by itself, and a second rollback would hide the cause.
      const statement = explained(path, () =>
        connection.prepare(text === "rollback" && !connection.inTransaction ? "select 1" : text),
      );
      return {
        reader: statement.reader,
        all: (parameters) => explained(path, () => statement.all(parameters)),
        run: (parameters) => explained(path, () => statement.run(parameters)),
        iterate: (parameters) => statement.iterate(parameters),
      };
    },
  };
}
