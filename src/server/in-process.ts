import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { duplexPair, Readable } from "node:stream";
import type { FastifyInstance } from "fastify";
import type { Fetch } from "../contracts/http.ts";

/**
 * Speaks HTTP to an app through memory, with no port. Unlike with `app.inject`, a route learns when its caller
 * has gone, so an interrupted reply stops the model that was writing it.
 */
export function fetchInProcess(app: FastifyInstance): Fetch {
  return async (url, { method, headers, body, signal }) => {
    await app.ready();
    const [near, far] = duplexPair();
    near.once("close", () => far.destroy());
    far.once("close", () => near.push(null));
    app.server.emit("connection", far);

    const request = httpRequest(url, {
      method,
      headers: Object.fromEntries(new Headers(headers)),
      signal: signal ?? undefined,
      createConnection: () => near,
    });
    // After the reply has begun, its own stream reports a failure.
    request.on("error", () => {}).end(body);
    const [reply] = (await once(request, "response")) as [IncomingMessage];
    return new Response(Readable.toWeb(reply) as ReadableStream, {
      status: reply.statusCode,
      headers: Object.entries(reply.headers).map(([name, value]): [string, string] => [name, String(value)]),
    });
  };
}
