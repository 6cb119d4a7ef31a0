import type { Outcome } from "../../contracts/errors.ts";
import type { SearchResult } from "../../contracts/events.ts";
import type { Lane } from "../../contracts/lanes.ts";
import type { Thought } from "../../contracts/routes/models.ts";
import type { UserTurn } from "../voice.ts";

/** What each tool takes and gives. Models get the same as JSON Schema, from `Toolbox.specs`. */
export interface ToolSignatures {
  read_document: {
    input: { section?: string; offset?: number };
    output: { title: string; text: string; more?: string };
  };
  search_context: { input: { query: string }; output: { results: SearchResult[] } };
  append_session_note: {
    input: { lane: Lane; text: string };
    output: { noteId: string; written: boolean; message: string };
  };
  revise_session_note: {
    /** Without `noteId`, the latest note. */
    input: { noteId?: string; text?: string; lane?: Lane; remove?: boolean };
    output: { noteId: string; message: string };
  };
  propose_document_edit: {
    /** Repeated words are refused with `anchor_repeated`; `occurrence` (from 1) then picks one. */
    input: { before: string; after: string; reason: string; occurrence?: number };
    output: { proposalId: string; message: string };
  };
  point_at: { input: { quote: string }; output: { heading: string } };
  deep_think: { input: { question: string }; output: Thought & { message: string } };
  review_document: { input: Record<string, never>; output: { findings: object[]; message: string } };
}

export type ToolName = keyof ToolSignatures;
export type ToolInput<Name extends ToolName> = ToolSignatures[Name]["input"];
export type ToolOutput<Name extends ToolName> = ToolSignatures[Name]["output"];

export interface ToolSpec {
  readonly name: ToolName;
  readonly description: string;
  /** JSON Schema of an object. */
  readonly parameters: Readonly<Record<string, unknown>>;
}

/** Every call is validated, timed and audited. None throws, and none applies a proposal. */
export interface Toolbox {
  specs(): readonly ToolSpec[];
  /** For code. `turn` is the user's turn that led to the call. */
  run<Name extends ToolName>(name: Name, input: ToolInput<Name>, turn?: UserTurn): Promise<Outcome<ToolOutput<Name>>>;
  /** For a model: takes any name and any arguments, as JSON text or a value, and answers in JSON of at most `maxBytes`. */
  answer(call: ModelToolCall): Promise<string>;
}

export interface ModelToolCall {
  readonly name: string;
  readonly input: unknown;
  readonly turn?: UserTurn;
  readonly maxBytes: number;
}
