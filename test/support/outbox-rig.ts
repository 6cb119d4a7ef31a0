import "fake-indexeddb/auto";
import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";
import { afterAll, beforeAll } from "vitest";
import { Outbox } from "../../src/browser/outbox/outbox.ts";
import { indexedDbQueue, type Queue } from "../../src/browser/outbox/queue.ts";
import { ApiClient } from "../../src/contracts/api-client.ts";
import { systemClock } from "../../src/contracts/clock.ts";
import { DuckError } from "../../src/contracts/errors.ts";
import type { SessionEvent } from "../../src/contracts/events.ts";
import { ManualClock } from "./manual-clock.ts";
import { sessionsOf } from "./stored-sessions.ts";
import { startTestApp } from "./test-app.ts";

const STEP_MS = 250;

export const offline = () => {
  throw new DuckError("api_offline", "The server is not answering.");
};

interface Request {
  at: number;
  path: string;
  events: SessionEvent[];
}

/** Gives each test one browser profile, with a user of its own on the real server. */
export function useProfiles() {
  let app: Awaited<ReturnType<typeof startTestApp>>;
  beforeAll(async () => {
    app = await startTestApp();
  });
  afterAll(() => app.close());
  return () => profileOn(app.url);
}

function profileOn(baseUrl: string) {
  /** Whom the next token is for. */
  const browser = { userId: crypto.randomUUID() as string };
  const proof = async () => JSON.stringify({ client: "pad", ...browser });
  const real = new ApiClient({ baseUrl, fetch, clock: systemClock, identity: { proof } });
  const clock = new ManualClock();
  const address = `http://${crypto.randomUUID()}.test`;
  const lock = pLimit(1);
  const requests: Request[] = [];
  /** Stands between the browser and the server. */
  const network = { intercept: (send: () => Promise<unknown>, _request: Request): unknown => send() };
  let busy = 0;

  const tracked =
    <Input extends unknown[], Output>(work: (...input: Input) => Output) =>
    async (...input: Input) => {
      busy++;
      try {
        return await work(...input);
      } finally {
        busy--;
      }
    };

  const through = tracked((route, input, send) => {
    const request = { at: clock.now(), path: route.path, events: input.body?.events ?? [] };
    requests.push(request);
    return network.intercept(send, request);
  });
  const firstUser = browser.userId;
  const api = {
    get userId() {
      return real.userId ?? firstUser;
    },
    call: (route, input) => through(route, input, () => real.call(route, input)),
    callAs: (userId, route, input) => through(route, input, () => real.callAs(userId, route, input)),
  } as Pick<ApiClient, "userId" | "call" | "callAs">;

  /** The page learns of it only with its next request. */
  function signIn(userId: string) {
    browser.userId = userId;
    real.forgetToken();
  }

  /** A page, until `close`. */
  function openTab({ server = address, storage = {} as Partial<Queue> } = {}) {
    const lifetime = new AbortController();
    const openQueue = (userId: string) => {
      const methods = Object.entries({ ...indexedDbQueue(server, userId), ...storage });
      return Object.fromEntries(methods.map(([name, method]) => [name, tracked(method)])) as unknown as Queue;
    };
    const outbox = new Outbox({ api, openQueue, clock, signal: lifetime.signal, exclusively: (work) => lock(work) });
    const append = (id: string, events: SessionEvent[]) => {
      for (const event of events) outbox.append(id, event);
    };
    return { outbox, lifetime, append, status: outbox.store.getState, close: () => lifetime.abort() };
  }

  /** Lets time pass, and all I/O finish at each step. */
  async function pass(ms: number) {
    for (let left = ms; left >= 0; left -= STEP_MS) {
      await clock.advance(left > 0 ? STEP_MS : 0);
      do await setImmediate();
      while (busy > 0);
    }
  }

  const server = sessionsOf(real);
  const storedIds = async (id: string) => (await server.read(id)).events.map((event) => event.id);
  const restore = () => {
    network.intercept = (send) => send();
  };
  return { api, clock, network, restore, requests, server, storedIds, openTab, pass, firstUser, signIn };
}
