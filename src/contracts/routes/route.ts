import type { z } from "zod";

/** The client's clock, so that the server can place the times in its events however wrongly that clock is set. */
export const CLIENT_TIME_HEADER = "x-client-time";

/** One route of our API. The server registers it and the client calls it from this one description. */
export interface Route {
  readonly method: "GET" | "POST" | "DELETE";
  /** `:name` segments are filled from `params`. */
  readonly path: string;
  readonly summary: string;
  /** Who may call it. By default, only the holder of an app token. */
  readonly access?: "public";
  readonly params?: z.ZodObject;
  readonly query?: z.ZodObject;
  readonly body?: z.ZodType;
  /** For a streaming route, the schema of each server-sent event. */
  readonly reply: z.ZodType;
  readonly timeoutMs?: number;
}

export type RouteInput<R extends Route> = {
  readonly [Part in keyof R & ("params" | "query" | "body")]: z.input<R[Part]>;
};
export type RouteReply<R extends Route> = z.output<R["reply"]>;
