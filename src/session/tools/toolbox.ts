import { z } from "zod";
import { type Outcome, refuse, settle } from "../../contracts/errors.ts";
import { parseJson } from "../../contracts/http.ts";
import { clip, oneLine } from "../../contracts/text.ts";
import type { UserTurn } from "../voice.ts";
import type { Workspace } from "../workspace.ts";
import type { Tool, ToolCall, Tools } from "./definition.ts";
import type { ModelToolCall, Toolbox, ToolInput, ToolName, ToolOutput, ToolSpec } from "./tool.ts";

const PAGE_LENGTH = 12_000;
const LONGEST_ARGUMENTS = 100_000;
const AUDITED_INPUT_LENGTH = 300;
/** What an answer spends besides its text. */
const ANSWER_FRAME_BYTES = 400;

export function createToolbox({ log, clock }: Workspace, tools: Tools): Toolbox {
  const names = Object.keys(tools) as ToolName[];

  async function audited<T>(
    name: string,
    input: unknown,
    { origin }: ToolCall,
    work: () => Promise<Outcome<T>>,
  ): Promise<Outcome<T>> {
    const started = clock.now();
    const { choice } = log.state;
    const outcome = log.report(await settle(work), { origin });
    // Asking the user which place they mean is the tool doing its job.
    const hasAsked = !outcome.ok && outcome.code === "anchor_repeated" && log.state.choice !== choice;
    const problem = outcome.ok || hasAsked ? undefined : { code: outcome.code, message: outcome.message };
    const shown = clip(typeof input === "string" ? input : (JSON.stringify(input) ?? ""), AUDITED_INPUT_LENGTH);
    const ms = Math.max(0, clock.now() - started);
    log.emit({ type: "tool", name: clip(oneLine(name), 100), input: oneLine(shown), ms, problem }, origin);
    return outcome;
  }

  async function invoke<Name extends ToolName>(
    name: Name,
    input: unknown,
    call: ToolCall,
  ): Promise<Outcome<ToolOutput<Name>>> {
    const tool: Tool<Name> | undefined = tools[name];
    if (!tool) return refuse("needs_model", "That needs a model. Choose a voice that has one.");
    const parsed = tool.input.safeParse(input);
    if (!parsed.success) {
      return refuse("bad_arguments", `${name} cannot take that. ${clip(oneLine(z.prettifyError(parsed.error)), 500)}`);
    }
    return log.during("activities", tool.activity, () => tool.run(parsed.data, call));
  }

  function invokeForModel({ name, input }: ModelToolCall, call: ToolCall): Promise<Outcome<object>> | Outcome<object> {
    const known = names.find((candidate) => candidate === name);
    if (!known) return refuse("unknown_tool", `There is no such tool. Use one of: ${names.join(", ")}.`);
    const value = parseArguments(input);
    return value.ok ? invoke(known, value.value, call) : value;
  }

  return {
    specs: () => names.flatMap((name) => specOf(name, tools)),

    run<Name extends ToolName>(name: Name, input: ToolInput<Name>, turn?: UserTurn) {
      const offRecord = turn?.offRecord ?? log.state.controls.offRecord;
      const call = { origin: { turnId: turn?.id, offRecord, isPrivate: turn?.isPrivate }, room: PAGE_LENGTH };
      return audited(name, input, call, () => invoke(name, input, call));
    },

    async answer(modelCall) {
      const { name, input, turn, maxBytes } = modelCall;
      // A model may have heard later words than the turn it answers, so the switch counts as well.
      const offRecord = turn?.offRecord === true || log.state.controls.offRecord;
      const room = Math.min(PAGE_LENGTH, Math.max(100, Math.floor((maxBytes - ANSWER_FRAME_BYTES) / 3)));
      const call = { origin: { turnId: turn?.id, offRecord, isPrivate: turn?.isPrivate }, room };
      const outcome = await audited(name, input, call, async () => invokeForModel(modelCall, call));
      return toJsonWithin(outcome.ok ? { ok: true, ...outcome.value } : outcome, maxBytes);
    },
  };
}

function specOf(name: ToolName, tools: Tools): ToolSpec[] {
  const tool = tools[name];
  if (!tool) return [];
  const { $schema: _, ...parameters } = z.toJSONSchema(tool.input);
  return [{ name, description: tool.description, parameters }];
}

/** Models send JSON text or a value, nothing at all for no arguments, and null for "left out". */
function parseArguments(input: unknown): Outcome<unknown> {
  if (typeof input === "string" && input.length > LONGEST_ARGUMENTS) {
    return refuse("bad_arguments", `Arguments hold at most ${LONGEST_ARGUMENTS} characters. Send less.`);
  }
  const value = typeof input === "string" ? parseJson(input.trim() || "{}") : (input ?? {});
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    return refuse("bad_arguments", "The arguments were not a JSON object. Send them again as one.");
  }
  return { ok: true, value: Object.fromEntries(Object.entries(value).filter(([, given]) => given !== null)) };
}

/** Shortens the longest strings and lists first, so that the answer keeps its shape. */
function toJsonWithin(answer: { readonly ok: boolean }, maxBytes: number): string {
  for (let length = maxBytes; length >= 40; length = Math.floor(length * 0.7)) {
    const json = JSON.stringify(answer, (_, value: unknown) => {
      if (typeof value === "string") return clip(value, length);
      return Array.isArray(value) ? value.slice(0, Math.ceil(length / 40)) : value;
    });
    if (new TextEncoder().encode(json).length <= maxBytes) return json;
  }
  return JSON.stringify({ ok: answer.ok });
}
