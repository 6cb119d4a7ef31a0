import { z } from "zod";
import { parseJson } from "../../contracts/http.ts";
import { costOf } from "./prices.ts";
import { cutOffError, quoteUpstream, type Task, type Usage, unreadableError, upstreamError } from "./reasoning.ts";
import type { OpenAiSettings } from "./settings.ts";

const partSchema = z.object({ type: z.string(), text: z.string().optional(), refusal: z.string().optional() });

const responseSchema = z.object({
  status: z.string(),
  incomplete_details: z.object({ reason: z.string().optional() }).nullish(),
  output: z.array(z.object({ type: z.string(), content: z.array(partSchema).nullish() })),
  usage: z
    .object({
      input_tokens: z.number(),
      output_tokens: z.number(),
      input_tokens_details: z.object({ cached_tokens: z.number() }).nullish(),
    })
    .nullish(),
});

/** Reads a reply of the Responses API. A refusal and a cut-off both come as HTTP 200, so each is looked for. */
export function readAnswer<Answer>(
  reply: unknown,
  task: Task<Answer>,
  settings: OpenAiSettings,
): Answer & { usage?: Usage } {
  const response = responseSchema.safeParse(reply).data;
  if (!response) throw unreadableError();
  const { status, output, usage, incomplete_details: incomplete } = response;
  const parts = output.flatMap(({ type, content }) => (type === "message" ? (content ?? []) : []));

  const refusal = parts.find(({ type }) => type === "refusal");
  if (refusal || incomplete?.reason === "content_filter") {
    const why = quoteUpstream(refusal?.refusal ?? "its content filter stopped the answer", settings.key);
    throw upstreamError("think_refused", `The model declined to answer (${why}). Put the question another way.`);
  }
  if (status === "incomplete") throw cutOffError();
  if (status !== "completed")
    throw upstreamError("openai_unavailable", "OpenAI failed to finish the answer. Try again.");

  const answer = task.schema.safeParse(parseJson(parts.findLast(({ text }) => text)?.text ?? ""));
  if (!answer.success) throw unreadableError();
  const tokens = usage && {
    input: usage.input_tokens,
    cached: usage.input_tokens_details?.cached_tokens ?? 0,
    output: usage.output_tokens,
  };
  const spent = tokens ? { model: settings.deepThinkModel, usd: costOf(tokens, settings.prices.deepThink) } : undefined;
  return { ...answer.data, usage: spent };
}
