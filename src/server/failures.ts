import { maxHeaderSize, STATUS_CODES } from "node:http";
import type { Socket } from "node:net";
import type { FastifyReply, FastifyRequest } from "fastify";
import { DuckError } from "../contracts/errors.ts";
import { clip, oneLine } from "../contracts/text.ts";

const UNREADABLE: Readonly<Record<string, readonly [status: number, detail: string]>> = {
  HPE_HEADER_OVERFLOW: [431, `its address and headers are over ${maxHeaderSize} bytes`],
  ERR_HTTP_REQUEST_TIMEOUT: [408, "it took too long to arrive"],
};

/** Every failure leaves the server in this one shape. */
export function sendFailure(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const { code, message, status = 500, retryAfterMs, usage } = toFailure(error, request);
  if (retryAfterMs !== undefined) reply.header("retry-after", Math.max(1, Math.ceil(retryAfterMs / 1000)));
  if (status === 401) reply.header("www-authenticate", "Bearer");
  reply.code(status).type("application/json").send({ error: { code, message }, usage });
}

export function toFailure(error: unknown, request: FastifyRequest): DuckError {
  if (error instanceof DuckError) {
    if ((error.status ?? 500) >= 500) request.log.warn({ code: error.code, cause: trace(error.cause) }, "failed");
    return error;
  }
  const status = error instanceof Error && "statusCode" in error ? Number(error.statusCode) : 500;
  if (status === 413) {
    const limit = request.routeOptions.bodyLimit.toLocaleString("en");
    return new DuckError("body_too_large", `The request is over ${limit} bytes. Send less at a time.`, { status });
  }
  if (status === 404) return notFound();
  if (status === 415) return invalid("its body must be JSON, sent with Content-Type: application/json", status);
  if (status < 500 && error instanceof Error) return invalid(error.message, status);
  if (error instanceof Error && error.name === "AbortError") {
    return new DuckError("cancelled", "That was cancelled before it finished.", { status: 499 });
  }
  request.log.error({ cause: trace(error) }, "unexpected error");
  return new DuckError("internal", `The server failed unexpectedly. Try again, or look for ${request.id} in its log.`);
}

/** For what Node refuses before there is a request to reply to. */
export function refuseConnection({ code }: { readonly code: string }, socket: Socket): void {
  const [status, detail] = UNREADABLE[code] ?? [400, "it is not HTTP"];
  const refusal = invalid(detail);
  const body = JSON.stringify({ error: { code: refusal.code, message: refusal.message } });
  const headers = `connection: close\r\ncontent-type: application/json\r\ncontent-length: ${body.length}`;
  socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${body}`, () => socket.destroy());
}

export function notFound(): DuckError {
  return new DuckError("not_found", "There is nothing at this address. /openapi.json lists the routes.", {
    status: 404,
  });
}

export function invalid(detail: string, status = 400): DuckError {
  return new DuckError("invalid_request", `The request was refused: ${clip(oneLine(detail), 500)}.`, { status });
}

/** What may be logged of an error. Its message is left out, since that can quote what a user said. */
export function trace(error: unknown): object | undefined {
  if (!(error instanceof Error)) return undefined;
  const afterMessage = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length) ?? "";
  const stack = afterMessage.split("\n").filter((line) => line.startsWith("    at "));
  return { name: error.name, code: "code" in error ? error.code : undefined, stack: stack.map((line) => line.trim()) };
}
