import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { parseJson } from "../../src/contracts/http.ts";

// What the fakes of OpenAI and of OpenAI-compatible servers share.

export type RawHandler = (request: IncomingMessage, response: ServerResponse) => unknown;

export interface SeenRequest {
  method: string;
  path: string;
  headers: IncomingMessage["headers"];
  // biome-ignore lint/suspicious/noExplicitAny: tests look into whatever was sent.
  body: any;
  /** Whether the client hung up before the reply was complete. */
  abandoned: boolean;
}

export async function listenOnLoopback(handler: RawHandler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

export async function see(request: IncomingMessage, response: ServerResponse): Promise<SeenRequest> {
  const { method = "", url: path = "", headers } = request;
  const seen = { method, path, headers, body: parseJson(await text(request).catch(() => "")), abandoned: false };
  response.once("close", () => {
    seen.abandoned = !response.writableFinished;
  });
  return seen;
}

export function replyJson(response: ServerResponse, status: number, body: unknown, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

export function replyError(
  response: ServerResponse,
  status: number,
  code: string | null,
  message: string,
  headers = {},
) {
  const type = code === "insufficient_quota" ? code : status >= 500 ? "server_error" : "invalid_request_error";
  replyJson(response, status, { error: { message, type, param: null, code } }, headers);
}
