import type { ApiClient } from "../contracts/api-client.ts";
import { LIMITS } from "../contracts/limits.ts";
import { deepThink, reviewDocument } from "../contracts/routes/models.ts";
import type { RouteReply } from "../contracts/routes/route.ts";

/** The slow, careful side of a voice that has a model. Its methods throw `DuckError`. */
export interface Thinker {
  /** The most context that one request may carry, in characters. */
  readonly contextLength: number;
  think(question: string, context: string, signal: AbortSignal): Promise<RouteReply<typeof deepThink>>;
  review(context: string, signal: AbortSignal): Promise<RouteReply<typeof reviewDocument>>;
}

export function createThinker(
  api: ApiClient,
  mind: "openai" | "chat",
  contextLength: number = LIMITS.thinkingContextLength,
): Thinker {
  return {
    contextLength: Math.min(contextLength, LIMITS.thinkingContextLength),
    think: (question, context, signal) => api.call(deepThink, { body: { question, context, mind } }, signal),
    review: (context, signal) => api.call(reviewDocument, { body: { context, mind } }, signal),
  };
}
