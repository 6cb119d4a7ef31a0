import { z } from "zod";
import { parseJson } from "../../../contracts/http.ts";
import type { ChatRequest } from "../../../contracts/routes/chat.ts";

interface WrittenCall {
  readonly name: string;
  readonly arguments: unknown;
}

const jsonCallSchema = z.object({
  name: z.string(),
  arguments: z.unknown().optional(),
  parameters: z.unknown().optional(),
});
const NAME_IN_JSON = /"name"\s{0,9}:\s{0,9}"([\w.-]{1,64})"/;
/** Llama's and Qwen's `name>`, Mistral's `name[ARGS]`, gpt-oss's `name …<|message|>`, and Python's `[name(`. */
const LEADING_NAME = /^\s{0,9}(?:<function=|\[)?([\w.-]{1,64})(?:>|\[ARGS\]|\(|[^{]{0,60}?<\|message\|>)/;
const propertiesSchema = z.record(z.string(), z.object({ type: z.unknown().optional() }));

/** The calls that a server left in the text. Even an unreadable one is passed on, so that the model gets an answer. */
export function readWrittenCalls(markup: string, tools: ChatRequest["tools"]): WrittenCall[] {
  const json = parseJson(markup);
  const calls = z.array(jsonCallSchema).safeParse(Array.isArray(json) ? json : [json]).data;
  if (calls) return calls.map((call) => ({ name: call.name, arguments: call.arguments ?? call.parameters }));
  const [lead, name] = LEADING_NAME.exec(markup) ?? [];
  if (!lead || !name) return [{ name: NAME_IN_JSON.exec(markup)?.[1] ?? "", arguments: markup }];
  const rest = markup.slice(lead.length).split("</function>")[0]?.trim() ?? "";
  const tool = tools.find((each) => each.name === name);
  return [{ name, arguments: rest.startsWith("<parameter=") ? taggedArguments(rest, tool?.parameters) : rest }];
}

/** Qwen gives each argument a tag and no quotes, so only the tool's schema tells 2026 from "2026". */
function taggedArguments(text: string, parameters: Readonly<Record<string, unknown>> | undefined): object {
  const properties = propertiesSchema.safeParse(parameters?.properties).data ?? {};
  const [, ...tagged] = text.split("<parameter=");
  return Object.fromEntries(
    tagged.map((part) => {
      const key = part.slice(0, part.indexOf(">"));
      const value = (part.slice(key.length + 1).split("</parameter>")[0] ?? "").replace(/^\n|\n$/g, "");
      return [key, properties[key]?.type === "string" ? value : (parseJson(value.toLowerCase()) ?? value)];
    }),
  );
}
