import type { Clock } from "../../contracts/clock.ts";
import { type Outcome, settle, succeed } from "../../contracts/errors.ts";
import { clip } from "../../contracts/text.ts";
import { ChatModel } from "../../server/models/chat/chat-model.ts";
import { ChatEndpoint } from "../../server/models/chat/endpoint.ts";
import { OpenAiService } from "../../server/models/openai.ts";
import { keyAdviceFor } from "../../server/models/plugin.ts";
import { inTime, type Reasoner, thinkingTask } from "../../server/models/reasoning.ts";
import type { ChatSettings, OpenAiSettings } from "../../server/models/settings.ts";
import { commandLine } from "../installation.ts";
import { check, type Finding, failed, off, ok, type Verdict, warning } from "./finding.ts";

interface Options {
  readonly clock: Clock;
  /** Whether to make the requests that cost money or time. */
  readonly live: boolean;
}

/** Each request has a deadline of its own, and Ctrl+C ends the process. */
const NEVER = new AbortController().signal;
const SMALL_QUESTION = "Is seven a prime number? Answer in one word, with no insights or notes.";
const KEY = "OpenAI key";
const OWN_MODEL = "Your own model";

export async function* examineOpenAi(
  settings: OpenAiSettings | undefined,
  { clock, live }: Options,
): AsyncGenerator<Finding> {
  if (!settings) {
    yield { subject: KEY, ...off(`Not set. \`${commandLine("key")}\` adds the Realtime voice and deep think.`) };
    return;
  }
  const service = new OpenAiService(settings, clock, keyAdviceFor(commandLine("key")));
  const lookUp = (model: string): Promise<Outcome<string | undefined>> =>
    settle(async () => succeed(await service.shutdownDate(model, NEVER)));
  const judge = async (model: string, setting: string): Promise<Verdict> =>
    judgeModel(model, setting, await lookUp(model), clock);

  const first = await lookUp(settings.realtimeModel);
  if (!first.ok && first.code === "openai_forbidden") {
    yield { subject: KEY, ...warning(`It may not look up models, so they go unchecked. ${first.message}`) };
  } else if (!first.ok && first.code !== "openai_no_model") {
    yield { subject: KEY, ...failed(first.message) };
    return;
  } else {
    yield { subject: KEY, ...ok(`Accepted by ${new URL(settings.baseUrl).host}`) };
    yield {
      subject: "Realtime model",
      ...judgeModel(settings.realtimeModel, "RUBBER_DUCK_REALTIME_MODEL", first, clock),
    };
    yield await check("Deep think model", () => judge(settings.deepThinkModel, "RUBBER_DUCK_DEEP_THINK_MODEL"));
    const verdicts = await Promise.all(
      settings.transcriptionModels.map((model) => judge(model, "RUBBER_DUCK_TRANSCRIPTION_MODELS")),
    );
    // They are tried in turn, so one that works is enough.
    const oneWorks = verdicts.some(({ verdict }) => verdict !== "failed");
    for (const each of verdicts) {
      yield { subject: "Transcription", ...(oneWorks && each.verdict === "failed" ? warning(each.detail) : each) };
    }
  }
  if (!live) return;
  yield await check("Minting", () =>
    service.mint(NEVER).then(({ model }) => ok(`Got a short-lived secret for ${model}`)),
  );
  yield await check("Deep think", () => askSmallQuestion(service, clock));
}

export async function* examineChat(
  settings: ChatSettings | undefined,
  { clock, live }: Options,
): AsyncGenerator<Finding> {
  if (!settings) {
    yield { subject: OWN_MODEL, ...off("Not set. RUBBER_DUCK_CHAT_URL and RUBBER_DUCK_CHAT_MODEL add one.") };
    return;
  }
  const finding = await check(OWN_MODEL, () => findChatModel(settings, new ChatEndpoint(settings, clock)));
  yield finding;
  if (live && finding.verdict === "ok")
    yield await check("Its deep think", () => askSmallQuestion(new ChatModel(settings, clock), clock));
}

function judgeModel(model: string, setting: string, found: Outcome<string | undefined>, clock: Clock): Verdict {
  const advice = `Name another in ${setting}`;
  if (!found.ok)
    return failed(found.code === "openai_no_model" ? `OpenAI has no ${model} for this key. ${advice}.` : found.message);
  if (!found.value) return ok(`${model}, with no shutdown announced`);
  if (Date.parse(found.value) <= clock.now()) return failed(`${model} shut down on ${found.value}. ${advice}.`);
  return warning(`${model} shuts down on ${found.value}. ${advice} by then.`);
}

async function findChatModel(
  { model, baseUrl, contextTokens }: ChatSettings,
  endpoint: ChatEndpoint,
): Promise<Verdict> {
  const found = ok(`${model} at ${baseUrl}, with a context of ${contextTokens} tokens`);
  const listed = await endpoint.listModels(NEVER);
  if (listed.includes(model) || listed.includes(`${model}:latest`)) return found;
  // llama.cpp answers to any name, so only a request can tell.
  const greeting = endpoint.complete({ messages: [{ role: "user", content: "Say OK." }] }, NEVER);
  const tried = await settle(async () => succeed(await greeting.next()));
  await greeting.return(undefined);
  if (tried.ok) return found;
  const known = clip(listed.join(", "), 300) || "none";
  return failed(
    `${baseUrl} has no model ${model}. Download it there, or set RUBBER_DUCK_CHAT_MODEL to one that it has: ${known}.`,
  );
}

async function askSmallQuestion(reasoner: Reasoner, clock: Clock): Promise<Verdict> {
  const started = clock.now();
  await inTime(clock, NEVER, (signal) => reasoner.reason(thinkingTask(SMALL_QUESTION, ""), "doctor", signal));
  return ok(`Answered in ${((clock.now() - started) / 1000).toFixed(1)} s`);
}
