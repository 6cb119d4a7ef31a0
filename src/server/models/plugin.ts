import type { FastifyInstance } from "fastify";
import { type Clock, systemClock } from "../../contracts/clock.ts";
import { DuckError } from "../../contracts/errors.ts";
import { streamChat } from "../../contracts/routes/chat.ts";
import type { Models } from "../../contracts/routes/config.ts";
import { deepThink, mintRealtimeSecret, reviewDocument } from "../../contracts/routes/models.ts";
import { addRoute, addStreamingRoute, type RouteOptions } from "../routing.ts";
import { ChatModel } from "./chat/chat-model.ts";
import { OpenAiService } from "./openai.ts";
import { inTime, type Reasoner, reviewTask, thinkingTask } from "./reasoning.ts";
import { describeModels, readModelSettings } from "./settings.ts";

export interface ModelRoutes {
  /** For `GET /v1/config`. */
  readonly models: Models;
  readonly plugin: (app: FastifyInstance) => Promise<void>;
}

interface ModelOptions {
  readonly clock?: Clock;
  /** The command that saves a key, where the user runs the server themselves. */
  readonly keyCommand?: string;
}

/** The longest context still fits when every character of it takes six bytes of JSON. */
const BODY_BYTES = 2 * 1024 * 1024;
const MINTING: RouteOptions = { limit: { name: "voice connections", perMinute: 10 } };
const THINKING: RouteOptions = { limit: { name: "deep thinks", perMinute: 12 }, bodyLimit: BODY_BYTES };

/** The routes that reach a model. All are always there, and one whose model is not set up says how to add it. */
export function createModelRoutes(
  variables: Readonly<Record<string, string | undefined>>,
  { clock = systemClock, keyCommand }: ModelOptions = {},
): ModelRoutes {
  const settings = readModelSettings(variables);
  const keyAdvice = keyAdviceFor(keyCommand);
  const openAi = settings.openAi && new OpenAiService(settings.openAi, clock, keyAdvice);
  const chat = settings.chat && new ChatModel(settings.chat, clock);

  const needOpenAi = (): OpenAiService =>
    openAi ?? missing("openai_not_set_up", `The server has no OpenAI key. ${keyAdvice}`);
  const needChat = (): ChatModel =>
    chat ??
    missing(
      "chat_not_set_up",
      "The server has no model of your own. Set RUBBER_DUCK_CHAT_URL and RUBBER_DUCK_CHAT_MODEL, then restart it.",
    );
  // A mind that was asked for by name is never swapped for the other: the user chose where their words go.
  const reasoner = (mind = chat && !openAi ? "chat" : "openai"): Reasoner =>
    mind === "chat" ? needChat() : needOpenAi();

  async function plugin(app: FastifyInstance): Promise<void> {
    addRoute(app, mintRealtimeSecret, ({ signal }) => needOpenAi().mint(signal), MINTING);
    addRoute(
      app,
      deepThink,
      ({ body: { mind, question, context }, caller, signal }) =>
        inTime(clock, signal, (either) =>
          reasoner(mind).reason(thinkingTask(question, context), caller.userId, either),
        ),
      THINKING,
    );
    addRoute(
      app,
      reviewDocument,
      ({ body: { mind, context }, caller, signal }) =>
        inTime(clock, signal, (either) => reasoner(mind).reason(reviewTask(context), caller.userId, either)),
      THINKING,
    );
    addStreamingRoute(app, streamChat, ({ body, signal }) => needChat().reply(body, signal), { bodyLimit: BODY_BYTES });
  }
  return { models: describeModels(settings), plugin };
}

export function keyAdviceFor(keyCommand: string | undefined): string {
  return keyCommand
    ? `Save a working key with \`${keyCommand}\`, then restart Rubber Duck.`
    : "Set OPENAI_API_KEY on the server to a working key, then restart it.";
}

function missing(code: string, message: string): never {
  throw new DuckError(code, message, { status: 503 });
}
