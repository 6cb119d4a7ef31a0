// The baseline for storing events: no identity, limit, validation or log, and one insert.
import Fastify from "fastify";
import pg from "pg";

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 8 });
await pool.query("create table batches (id bigserial primary key, session text not null, body text not null)");

const app = Fastify();
app.post<{ Params: { id: string } }>("/v1/sessions/:id/events", async ({ params, body }) => {
  await pool.query("insert into batches (session, body) values ($1, $2)", [params.id, JSON.stringify(body)]);
  return { stored: 1 };
});
console.log(await app.listen({ host: "127.0.0.1", port: 0 }));
