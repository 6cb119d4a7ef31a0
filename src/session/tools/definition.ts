import type { z } from "zod";
import { type Outcome, type Refusal, refuse } from "../../contracts/errors.ts";
import type { Origin } from "../session-log.ts";
import type { Activity } from "../state.ts";
import type { ToolInput, ToolName, ToolOutput } from "./tool.ts";

export interface ToolCall {
  readonly origin: Origin;
  /** The most text that the caller can take back, in characters. */
  readonly room: number;
}

export interface Tool<Name extends ToolName> {
  readonly description: string;
  readonly input: z.ZodType<ToolInput<Name>>;
  readonly activity: Activity;
  /** May throw `DuckError`. */
  run(input: ToolInput<Name>, call: ToolCall): Promise<Outcome<ToolOutput<Name>>>;
}

export type Tools = { readonly [Name in ToolName]?: Tool<Name> };

export function refuseOffRecord(): Refusal {
  return refuse("off_record", "This is off the record, so nothing is filed or proposed. Switch that off first.");
}
