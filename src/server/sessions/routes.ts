import type { FastifyInstance, FastifyRequest } from "fastify";
import type { Clock } from "../../contracts/clock.ts";
import { LIMITS } from "../../contracts/limits.ts";
import { CLIENT_TIME_HEADER } from "../../contracts/routes/route.ts";
import {
  appendEvents,
  deleteAllSessions,
  deleteSession,
  endSession,
  getSession,
  listSessions,
} from "../../contracts/routes/sessions.ts";
import type { Caller } from "../auth/caller.ts";
import { addRoute } from "../routing.ts";
import type { History } from "./history.ts";
import type { SessionStore, Upload } from "./session-store.ts";

/** A smaller difference between the two clocks may be no more than the time the request took. */
const NOTICEABLE_OFFSET_MS = 5_000;

interface SessionCall {
  readonly caller: Caller;
  readonly params: { readonly id: string };
  readonly request: FastifyRequest;
}

export function addSessionRoutes(app: FastifyInstance, store: SessionStore, history: History, clock: Clock): void {
  function named({ caller, params, request }: SessionCall): Upload {
    const offset = clock.now() - Number(request.headers[CLIENT_TIME_HEADER]);
    return {
      userId: caller.userId,
      id: params.id,
      clockOffsetMs: Math.abs(offset) > NOTICEABLE_OFFSET_MS ? offset : 0,
    };
  }

  addRoute(app, appendEvents, async (call) => ({ stored: await store.append(named(call), call.body.events) }));
  addRoute(
    app,
    endSession,
    async (call) => {
      await store.end(named(call), { id: call.params.id, ...call.body });
      return { ended: true as const };
    },
    { bodyLimit: LIMITS.recordBytes },
  );
  addRoute(app, listSessions, ({ caller, query }) => history.list(caller.userId, query));
  addRoute(app, getSession, (call) => history.read(named(call)));
  addRoute(app, deleteSession, async (call) => ({ deleted: await store.delete(named(call)) }));
  addRoute(app, deleteAllSessions, async ({ caller }) => ({ deleted: await store.deleteAll(caller.userId) }));
}
