import { randomBytes } from "node:crypto";
import pg from "pg";

/** A PostgreSQL server on which tests may create and drop databases. `scripts/with-postgres.sh` provides one. */
export const POSTGRES_URL = process.env.TEST_DATABASE_URL || undefined;

/** Whether there is a PostgreSQL to test on. If not, says which tests are left out. */
export function havePostgres(tests: string) {
  if (!POSTGRES_URL) {
    process.stderr.write(
      `NOT RUN: the PostgreSQL tests of ${tests}. Set TEST_DATABASE_URL, or run \`scripts/with-postgres.sh npm test\`.\n`,
    );
  }
  return POSTGRES_URL !== undefined;
}

export async function queryOnce(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** A new empty database. */
export async function createDatabase() {
  if (!POSTGRES_URL) throw new Error("This needs PostgreSQL. Run it through scripts/with-postgres.sh.");
  const serverUrl = POSTGRES_URL;
  const name = `rubber_duck_${randomBytes(6).toString("hex")}`;
  await queryOnce(serverUrl, `create database ${name}`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return { name, url: url.href, drop: () => queryOnce(serverUrl, `drop database ${name} with (force)`) };
}
