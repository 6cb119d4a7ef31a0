import { Refusal } from "./rules.ts";
import type { ScriptedReply, ScriptedToolCall } from "./script.ts";

/** One entry of the conversation. `text` is its words, arguments or output. */
export interface Item {
  id: string;
  kind: "context" | "speech" | "reply" | "tool_call" | "tool_output";
  text: string;
  callId?: string;
  name?: string;
}

interface Wire {
  readonly items: Item[];
  newId(prefix: string): string;
  emit(type: string, fields?: object): void;
}

export interface FakeResponse {
  id: string;
  modality: "audio" | "text";
  /** All the text that the model could see. */
  saw: string;
  status: string;
}

const USAGE = {
  total_tokens: 3_250,
  input_tokens: 3_100,
  output_tokens: 150,
  input_token_details: {
    text_tokens: 3_000,
    audio_tokens: 100,
    cached_tokens: 2_000,
    cached_tokens_details: { text_tokens: 2_000, audio_tokens: 0 },
  },
  output_token_details: { text_tokens: 50, audio_tokens: 100 },
};

/** The model's side of a call: one response at a time, and the audio that plays on after it. */
export class Responder {
  readonly responses: FakeResponse[] = [];
  /** Every tool call that the model made, whether or not it is still in the conversation. */
  readonly toolCalls: Item[] = [];
  #playing: string | undefined;
  #active: { response: FakeResponse; script: ScriptedReply; output: object[] } | undefined;
  readonly #wire: Wire;

  constructor(wire: Wire) {
    this.#wire = wire;
  }

  get isPlaying() {
    return this.#playing !== undefined;
  }

  get isGenerating() {
    return this.#active !== undefined;
  }

  start(modality: FakeResponse["modality"], nextScript: () => ScriptedReply) {
    if (this.#active) throw new Refusal("conversation_already_has_active_response", "A response is in progress.");
    const { items, newId, emit } = this.#wire;
    const response = {
      id: newId("resp"),
      modality,
      saw: items.map(({ text }) => text).join("\n"),
      status: "in_progress",
    };
    const script = nextScript();
    this.responses.push(response);
    this.#active = { response, script, output: [] };
    emit("response.created", { response: { id: response.id, status: response.status, output: [] } });
    if (script.say) this.#say(response, script.say);
    if (script.hold !== "generating") this.finishReply();
  }

  finishReply() {
    if (!this.#active) throw new Error("No reply is under way.");
    const { tools = [], fail, cutShort, hold } = this.#active.script;
    for (const call of tools) this.#callTool(call);
    if (fail) this.#end("failed", { error: { type: "server_error", ...fail } });
    else if (cutShort) this.#end("incomplete", { reason: cutShort });
    else this.#end("completed");
    if (hold !== "playing") this.finishPlaying();
  }

  cancel(reason: "turn_detected" | "client_cancelled") {
    if (!this.#active) throw new Refusal("response_cancel_not_active", "No response is in progress.");
    this.#end("cancelled", { reason });
  }

  finishPlaying(how: "stopped" | "cleared" = "stopped") {
    if (this.#playing) this.#wire.emit(`output_audio_buffer.${how}`, { response_id: this.#playing });
    this.#playing = undefined;
  }

  #say({ id: response_id, modality }: FakeResponse, text: string) {
    const { items, newId, emit } = this.#wire;
    const id = newId("item");
    const place = { response_id, output_index: 0, item_id: id, content_index: 0 };
    const item = { id, type: "message", role: "assistant", status: "in_progress", content: [] };
    items.push({ id, kind: "reply", text });
    emit("response.output_item.added", { response_id, output_index: 0, item });
    if (modality === "audio" && !this.#playing) emit("output_audio_buffer.started", { response_id });
    if (modality === "audio") this.#playing = response_id;
    const stream = modality === "audio" ? "response.output_audio_transcript" : "response.output_text";
    for (const delta of text.split(/(?= )/)) emit(`${stream}.delta`, { ...place, delta });
    emit(`${stream}.done`, { ...place, [modality === "audio" ? "transcript" : "text"]: text });
    this.#complete({ ...item, status: "completed" });
  }

  #callTool({ name, input, status }: ScriptedToolCall) {
    const { items, newId, emit } = this.#wire;
    const text = typeof input === "string" ? input : JSON.stringify(input);
    const call: Item = { id: newId("item"), kind: "tool_call", text, callId: newId("call"), name };
    const item = {
      id: call.id,
      type: "function_call",
      call_id: call.callId,
      name,
      status: "in_progress",
      arguments: "",
    };
    items.push(call);
    this.toolCalls.push(call);
    emit("response.output_item.added", { ...this.#place(), item });
    this.#complete({ ...item, status: status === null ? undefined : (status ?? "completed"), arguments: text });
  }

  #complete(item: object) {
    this.#wire.emit("response.output_item.done", { ...this.#place(), item });
    this.#active?.output.push(item);
  }

  #place() {
    return { response_id: this.#active?.response.id, output_index: this.#active?.output.length };
  }

  #end(status: string, details?: object) {
    if (!this.#active) return;
    const { response, script } = this.#active;
    this.#active = undefined;
    response.status = status;
    const status_details = details ? { type: status, ...details } : null;
    const usage = status === "failed" ? null : USAGE;
    this.#wire.emit("response.done", {
      response: { id: response.id, status, status_details, output: [], usage, ...script.done },
    });
  }
}
