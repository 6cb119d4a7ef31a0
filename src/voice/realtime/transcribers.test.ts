import { describe, expect, it } from "vitest";
import { Refusal } from "../../../test/fakes/openai-realtime/rules.ts";
import type { Script } from "../../../test/fakes/openai-realtime/script.ts";
import { noteCall, realtimeDuck } from "../../../test/support/realtime-test.ts";

const [OLD, NEXT, LIVE] = ["gpt-4o-mini-transcribe", "gpt-transcribe", "gpt-live-transcribe"];

async function start(service: Partial<Script>, text = "We move from PostgreSQL to Vitess.") {
  const duck = await realtimeDuck({ text, settings: { language: "de" } });
  Object.assign(duck.script, service);
  await duck.session.start();
  return { ...duck, input: () => duck.call().session.audio.input };
}

describe("transcription", () => {
  it("gives the older model one language and a prompt", async () => {
    const { input, call } = await start({});
    expect(input().transcription).toEqual({ model: OLD, language: "de", prompt: "PostgreSQL, Vitess" });
    expect(call().session.instructions).toContain('"de"');
  });

  it("falls back to a successor, which takes languages and keywords", async () => {
    const { input, notices } = await start({ refusedTranscribers: [OLD] });
    expect(input().transcription).toEqual({ model: NEXT, languages: ["de"], keywords: ["PostgreSQL", "Vitess"] });
    expect(notices()).toEqual([]);
  });

  it("drops the hints, not the model, when only they are refused", async () => {
    const refusal = new Refusal("invalid_value", "Too long.", "session.audio.input.transcription.prompt");
    const { input } = await start({
      intercept: (event) => (/"prompt"/.test(JSON.stringify(event)) ? refusal : undefined),
    });
    expect(input().transcription).toEqual({ model: OLD });
  });

  it.each([
    ["all are refused", [OLD, NEXT, LIVE]],
    ["the last one switches turn detection off", [OLD, NEXT]],
  ])("goes on without, and says so once, when %s", async (_, refusedTranscribers) => {
    const { input, script, say, notices, transcript, host } = await start({ refusedTranscribers });
    expect(input()).toMatchObject({ transcription: null, turn_detection: { type: "semantic_vad" } });
    script.reply({ tools: [noteCall("Ship in May")] });
    await say("We ship in May.");
    expect(transcript()).toEqual(["duck: Go on."]);
    expect(host.notes).toHaveLength(1);
    expect(notices()).toEqual(["not_transcribed"]);
  });

  it("does not take its own hints, written back, for the user's words", async () => {
    const { input, say, transcript } = await start({}, "We weigh PostgreSQL, MySQL, SQLite and DuckDB.");
    await say(`${Reflect.get(input().transcription ?? {}, "prompt")}.`);
    await say("PostgreSQL, MySQL.");
    expect(transcript().filter((line) => line.startsWith("user"))).toEqual(["user: PostgreSQL, MySQL."]);
  });

  it("moves on from a model that is accepted but fails every turn", async () => {
    const { say, transcript, notices } = await start({ failingTranscribers: [OLD] });
    for (const words of ["One.", "Two.", "Three."]) await say(words);
    expect(notices()).toEqual(["turn_not_transcribed", "turn_not_transcribed"]);
    expect(transcript()).toContain("user: Three.");
  });

  it("says once that nothing works, and recovers when the outage ends", async () => {
    const { say, script, transcript, notices } = await start({ failingTranscribers: [OLD, NEXT, LIVE] });
    for (let turn = 0; turn < 12; turn++) await say("Hello?");
    expect(notices().filter((code) => code === "not_transcribed")).toHaveLength(1);
    expect(notices().at(-1)).toBe("not_transcribed");
    script.failingTranscribers = [];
    await say("Back again.");
    expect(transcript()).toContain("user: Back again.");
  });
});
