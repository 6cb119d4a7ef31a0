import { DuckError, settle, succeed } from "../../contracts/errors.ts";
import { clip } from "../../contracts/text.ts";
import { ChatModel } from "../../server/models/chat/chat-model.ts";
import { ChatEndpoint, type ListedModel } from "../../server/models/chat/endpoint.ts";
import { type ChatSettings, DEFAULT_CONTEXT_TOKENS, MOST_CONTEXT_TOKENS } from "../../server/models/settings.ts";
import { check, type Finding, failed, off, ok, type Verdict, warning } from "./finding.ts";
import { askSmallQuestion, NEVER, type ProbeOptions } from "./probe.ts";

const OWN_MODEL = "Your own model";
const SETTING = "RUBBER_DUCK_CHAT_CONTEXT";

export async function* examineChat(
  settings: ChatSettings | undefined,
  { clock, live }: ProbeOptions,
): AsyncGenerator<Finding> {
  if (!settings) {
    yield { subject: OWN_MODEL, ...off("Not set. RUBBER_DUCK_CHAT_URL and RUBBER_DUCK_CHAT_MODEL add one.") };
    return;
  }
  const endpoint = new ChatEndpoint(settings, clock);
  let listed: readonly ListedModel[] = [];
  const finding = await check(OWN_MODEL, async () => {
    listed = await endpoint.listModels(NEVER).catch(noneIfNotFound);
    return findModel(settings, listed, endpoint);
  });
  yield finding;
  if (finding.verdict !== "ok") return;
  if (live) yield await check("Its deep think", () => askSmallQuestion(new ChatModel(settings, clock), clock));
  // Last, since Ollama knows the context only of a model that it has loaded.
  yield await check("Its context", async () => {
    const own = entryFor(settings.model, listed) ?? (listed.length === 1 ? listed[0] : undefined);
    const given = own?.contextTokens ?? entryFor(settings.model, await endpoint.loadedModels(NEVER))?.contextTokens;
    return judgeContext(settings.contextTokens, given);
  });
}

/** Not every server lists its models. */
function noneIfNotFound(error: unknown): ListedModel[] {
  if (error instanceof DuckError && error.code === "chat_no_model") return [];
  throw error;
}

function entryFor(model: string, models: readonly ListedModel[]): ListedModel | undefined {
  return models.find(({ name }) => name === model || name === `${model}:latest`);
}

async function findModel(
  { model, baseUrl }: ChatSettings,
  listed: readonly ListedModel[],
  endpoint: ChatEndpoint,
): Promise<Verdict> {
  const found = ok(`${model} at ${baseUrl}`);
  if (entryFor(model, listed)) return found;
  // llama.cpp answers to any name, so only a request can tell.
  const greeting = endpoint.complete({ messages: [{ role: "user", content: "Say OK." }] }, NEVER);
  const tried = await settle(async () => succeed(await greeting.next()));
  await greeting.return(undefined);
  if (tried.ok) return found;
  if (listed.length === 0 || !["chat_no_model", "chat_rejected"].includes(tried.code)) return failed(tried.message);
  const known = clip(listed.map(({ name }) => name).join(", "), 300);
  return failed(
    `${baseUrl} has no model ${model}. Download it there, or set RUBBER_DUCK_CHAT_MODEL to one that it has: ${known}.`,
  );
}

/** `given` is what the server says that it gives the model, if it says. */
function judgeContext(set: number, given: number | undefined): Verdict {
  if (given !== undefined && given < set) {
    return failed(
      `The server gives the model ${given} tokens, but ${SETTING} is ${set}, so part of each prompt may be lost. Raise the one or lower the other.`,
    );
  }
  if (set > DEFAULT_CONTEXT_TOKENS) return ok(`${set} tokens${given ? "" : ", which the server does not confirm"}`);
  const advice =
    given && given > set
      ? `The server has room for more: set ${SETTING}=${Math.min(given, MOST_CONTEXT_TOKENS)}.`
      : `Give the model 16384 on its server, and set ${SETTING} to that.`;
  return warning(`${set} tokens leave the document only a few paragraphs. ${advice}`);
}
