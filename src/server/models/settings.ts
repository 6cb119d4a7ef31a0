import { z } from "zod";
import { DuckError } from "../../contracts/errors.ts";
import { parseJson } from "../../contracts/http.ts";
import type { Models } from "../../contracts/routes/config.ts";
import { type PriceList, priceList, priceOverridesSchema } from "./prices.ts";

export interface OpenAiSettings {
  readonly key: string;
  readonly baseUrl: string;
  readonly realtimeModel: string;
  readonly voice: string;
  readonly transcriptionModels: readonly string[];
  readonly deepThinkModel: string;
  readonly prices: PriceList;
}

export interface ChatSettings {
  /** Up to, but without, `/chat/completions`. */
  readonly baseUrl: string;
  readonly model: string;
  readonly key: string | undefined;
  readonly contextTokens: number;
}

export interface ModelSettings {
  readonly openAi: OpenAiSettings | undefined;
  readonly chat: ChatSettings | undefined;
}

/** What Ollama gives a model unless told otherwise. It cuts anything longer without a word. */
export const DEFAULT_CONTEXT_TOKENS = 4_096;
export const MOST_CONTEXT_TOKENS = 200_000;
const CONTEXT_RULE = `must be a whole number of tokens, from 3072 to ${MOST_CONTEXT_TOKENS}`;
const URL_RULE = "must be an http or https address with no user name or query, such as http://127.0.0.1:11434/v1";
const PRICES_RULE =
  'must be JSON such as {"deepThink":{"input":5,"cached":0.5,"output":30}}, with any of text, audio, deepThink and transcriptionPerMinute';

const keySchema = z
  .string()
  .trim()
  .regex(/^[!-~]{1,1000}$/, "must be one word of printable ASCII");
const nameSchema = z.string().trim().min(1, "must not be empty").max(200, "must be at most 200 characters");
const urlSchema = z.string().trim().refine(isPlainUrl, URL_RULE);

const settingsSchema = z.object({
  OPENAI_API_KEY: keySchema.optional(),
  OPENAI_BASE_URL: urlSchema.default("https://api.openai.com/v1"),
  RUBBER_DUCK_REALTIME_MODEL: nameSchema.default("gpt-realtime-2.1"),
  RUBBER_DUCK_REALTIME_VOICE: nameSchema.default("marin"),
  RUBBER_DUCK_TRANSCRIPTION_MODELS: z.string().default("gpt-4o-mini-transcribe,gpt-transcribe,gpt-live-transcribe"),
  RUBBER_DUCK_DEEP_THINK_MODEL: nameSchema.default("gpt-5.6-sol"),
  RUBBER_DUCK_PRICES: z
    .string()
    .transform((text) => priceOverridesSchema.safeParse(parseJson(text)).data)
    .refine(Boolean, PRICES_RULE)
    .optional(),
  RUBBER_DUCK_CHAT_URL: urlSchema.optional(),
  RUBBER_DUCK_CHAT_MODEL: nameSchema.optional(),
  RUBBER_DUCK_CHAT_KEY: keySchema.optional(),
  RUBBER_DUCK_CHAT_CONTEXT: z.coerce
    .number(CONTEXT_RULE)
    .refine((tokens) => Number.isInteger(tokens) && tokens >= 3_072 && tokens <= MOST_CONTEXT_TOKENS, CONTEXT_RULE)
    .default(DEFAULT_CONTEXT_TOKENS),
});
type Variables = z.infer<typeof settingsSchema>;

/** Throws one `DuckError` that names every bad setting. It quotes no value, since any may be a secret. */
export function readModelSettings(variables: Readonly<Record<string, string | undefined>>): ModelSettings {
  const { data, error } = settingsSchema.safeParse(variables);
  const faults = error?.issues.map(({ path, message }) => `${String(path[0])} ${message}.`) ?? [];
  if (Boolean(variables.RUBBER_DUCK_CHAT_URL) !== Boolean(variables.RUBBER_DUCK_CHAT_MODEL)) {
    faults.push("RUBBER_DUCK_CHAT_URL and RUBBER_DUCK_CHAT_MODEL go together: set both, or neither.");
  }
  if (!data || faults.length > 0) throw new DuckError("bad_setting", faults.join(" "));
  return { openAi: openAiSettings(data), chat: chatSettings(data) };
}

/** What clients may know: never a key. */
export function describeModels({ openAi, chat }: ModelSettings): Models {
  const voices: Models["voices"] = [];
  if (openAi) voices.push("realtime");
  if (chat) voices.push("chat");
  return {
    voices: [...voices, "listener"],
    ...(openAi && describeOpenAi(openAi)),
    ...(chat && {
      chat: { model: chat.model, host: new URL(chat.baseUrl).hostname, contextTokens: chat.contextTokens },
    }),
  };
}

function describeOpenAi(settings: OpenAiSettings): Pick<Models, "realtime" | "deepThink"> {
  const { deepThink, ...prices } = settings.prices;
  return {
    realtime: {
      model: settings.realtimeModel,
      voice: settings.voice,
      transcriptionModels: [...settings.transcriptionModels],
      callsUrl: `${settings.baseUrl}/realtime/calls`,
      prices,
    },
    deepThink: { model: settings.deepThinkModel, prices: deepThink },
  };
}

function openAiSettings(variables: Variables): OpenAiSettings | undefined {
  if (!variables.OPENAI_API_KEY) return undefined;
  return {
    key: variables.OPENAI_API_KEY,
    baseUrl: variables.OPENAI_BASE_URL.replace(/\/$/, ""),
    realtimeModel: variables.RUBBER_DUCK_REALTIME_MODEL,
    voice: variables.RUBBER_DUCK_REALTIME_VOICE,
    transcriptionModels: variables.RUBBER_DUCK_TRANSCRIPTION_MODELS.match(/[^\s,]+/g) ?? [],
    deepThinkModel: variables.RUBBER_DUCK_DEEP_THINK_MODEL,
    prices: priceList(variables.RUBBER_DUCK_REALTIME_MODEL, variables.RUBBER_DUCK_PRICES),
  };
}

function chatSettings(variables: Variables): ChatSettings | undefined {
  const { RUBBER_DUCK_CHAT_URL: address, RUBBER_DUCK_CHAT_MODEL: model, RUBBER_DUCK_CHAT_KEY: key } = variables;
  if (!address || !model) return undefined;
  // Each server's manual prints a different form: the origin, the base, or the whole route.
  const { origin, pathname } = new URL(address);
  const path = pathname === "/" ? "/v1" : pathname.replace(/(?:\/chat\/completions)?\/?$/, "");
  return { baseUrl: origin + path, model, key, contextTokens: variables.RUBBER_DUCK_CHAT_CONTEXT };
}

function isPlainUrl(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, username, password, search, hash } = new URL(text);
  return /^https?:$/.test(protocol) && !(username || password || search || hash);
}
