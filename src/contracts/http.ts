import { type Clock, sleep } from "./clock.ts";
import { DuckError } from "./errors.ts";

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export interface Network {
  readonly fetch: Fetch;
  readonly clock: Clock;
}

export interface JsonRequest {
  readonly method: string;
  readonly url: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: unknown;
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
}

export interface JsonReply {
  readonly status: number;
  /** `undefined` when the reply was empty or not JSON. */
  readonly body: unknown;
  readonly retryAfterMs: number | undefined;
}

const DEFAULT_TIMEOUT_MS = 15_000;
const LONGEST_WAIT_MS = 30_000;
const RATE_LIMITED_TRIES = 4;

/** No whole reply came. The request may or may not have been carried out. */
export class NoReplyError extends DuckError {
  constructor(url: string, cause: unknown) {
    super("no_reply", `${new URL(url).origin} did not answer. Check the connection and try again.`, { cause });
  }
}

/**
 * One request, whatever its status. It follows no redirect and sends no cookie, so a credential
 * reaches only the address given. Throws `NoReplyError`, or the signal's reason.
 */
export async function sendJson({ fetch, clock }: Network, request: JsonRequest): Promise<JsonReply> {
  const deadline = new AbortController();
  const cancelDeadline = clock.after(request.timeoutMs ?? DEFAULT_TIMEOUT_MS, () => deadline.abort());
  const signal = request.signal ? AbortSignal.any([request.signal, deadline.signal]) : deadline.signal;
  try {
    return await readReply(await fetch(request.url, { ...toRequestInit(request), signal }), clock);
  } catch (error) {
    request.signal?.throwIfAborted();
    throw new NoReplyError(request.url, error);
  } finally {
    cancelDeadline();
  }
}

/** As `sendJson`, but waits out a 429. Returns the 429 when it persists, or when the wait would be long. */
export async function sendJsonPatiently(network: Network, request: JsonRequest): Promise<JsonReply> {
  for (let tries = 1; ; tries++) {
    const reply = await sendJson(network, request);
    const wait = reply.retryAfterMs ?? backoffMs(tries, network.clock);
    if (reply.status !== 429 || tries === RATE_LIMITED_TRIES || wait > LONGEST_WAIT_MS) return reply;
    await sleep(network.clock, wait, request.signal);
  }
}

/** About 1 s, 2 s, 4 s and so on up to 30 s. The clock's milliseconds serve as jitter. */
export function backoffMs(failures: number, clock: Clock): number {
  const jitter = 0.75 + (clock.now() % 250) / 1000;
  return Math.round(Math.min(1000 * 2 ** (failures - 1), LONGEST_WAIT_MS) * jitter);
}

export function toRequestInit({ method, headers, body, signal }: JsonRequest): RequestInit {
  return {
    method,
    headers: body === undefined ? headers : { ...headers, "content-type": "application/json" },
    body: body === undefined ? undefined : JSON.stringify(body),
    redirect: "error",
    credentials: "omit",
    cache: "no-store",
    signal,
  };
}

export async function readReply(response: Response, clock: Clock): Promise<JsonReply> {
  return {
    status: response.status,
    body: parseJson(await response.text()),
    retryAfterMs: parseRetryAfter(response.headers.get("retry-after"), clock.now()),
  };
}

/** `undefined` for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function parseRetryAfter(header: string | null, now: number): number | undefined {
  if (!header) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now;
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}
