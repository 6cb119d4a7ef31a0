import { describe, expect, it } from "vitest";
import { Refusal } from "../../../test/fakes/openai-realtime/rules.ts";
import { startRealtimeDuck, THINK_CALL } from "../../../test/support/realtime-test.ts";
import { DuckError } from "../../contracts/errors.ts";

const RATE_LIMITED = { fail: { code: "rate_limit_exceeded", message: "Rate limit reached." } };

describe("a reply that fails", () => {
  it("is reported and tried once more", async () => {
    const { script, say, clock, eventsOf, transcript } = await startRealtimeDuck();
    script.reply(RATE_LIMITED);
    await say("Why?");
    expect(eventsOf("notice")).toMatchObject([
      { code: "reply_failed", message: expect.stringContaining("Rate limit") },
    ]);
    await clock.advance(2_000);
    expect(transcript()).toEqual(["user: Why?", "duck: Go on."]);
  });

  it("is not tried a third time", async () => {
    const { script, say, clock, call, state, eventsOf } = await startRealtimeDuck();
    script.otherwise = RATE_LIMITED;
    await say("Why?");
    await clock.advance(60_000);
    expect(call().model.responses).toHaveLength(2);
    expect(eventsOf("notice").at(-1)?.message).toContain("Ask again");
    expect(state().status).toBe("listening");
  });

  it("is not tried again when the quota is spent", async () => {
    const { script, say, clock, call, eventsOf } = await startRealtimeDuck();
    script.reply({ fail: { code: "insufficient_quota", message: "You exceeded your quota." } });
    await say("Why?");
    await clock.advance(60_000);
    expect(call().model.responses).toHaveLength(1);
    expect(eventsOf("notice")[0]?.message).toContain("Add credit");
  });

  it("is reported when the request itself is refused", async () => {
    const { script, say, clock, notices, transcript } = await startRealtimeDuck();
    script.intercept = ({ type }) => (type === "response.create" ? new Refusal("server_error", "Oops.") : undefined);
    await say("Why?");
    script.intercept = undefined;
    await clock.advance(2_000);
    expect(notices()).toEqual(["reply_failed"]);
    expect(transcript().at(-1)).toBe("duck: Go on.");
  });

  it("is reported when a filter cuts it short", async () => {
    const { script, say, eventsOf } = await startRealtimeDuck();
    script.reply({ say: "Well", cutShort: "content_filter" });
    await say("Why?");
    expect(eventsOf("notice")).toMatchObject([{ message: expect.stringContaining("content filter") }]);
  });

  it("is given by a new call when the old one stalls", async () => {
    const { script, say, clock, service, transcript } = await startRealtimeDuck();
    script.reply({ hold: "generating" });
    await say("Why?");
    await clock.advance(30_000);
    await expect.poll(transcript).toEqual(["user: Why?", "duck: Go on."]);
    expect(service.calls).toHaveLength(2);
  });
});

describe("the bill", () => {
  it("prices text, audio, cached tokens and transcription apart", async () => {
    const { say, eventsOf, state } = await startRealtimeDuck();
    await say("Why?");
    const reply = (1_000 * 4 + 2_000 * 0.4 + 50 * 24 + 100 * 32 + 100 * 64) / 1e6;
    const sixSeconds = 0.003 / 10;
    expect(eventsOf("usage").map(({ model }) => model)).toEqual(["gpt-4o-mini-transcribe", "gpt-realtime-2.1"]);
    expect(state().record.costUsd).toBeCloseTo(reply + sixSeconds, 10);
  });

  it("counts a deep think and a summary that were cut off", async () => {
    const { script, say, session, failures, eventsOf } = await startRealtimeDuck();
    const cutOff = new DuckError("think_cut_off", "Cut off.", { usage: { model: "gpt-5.6-sol", usd: 0.48 } });
    failures.set("think", cutOff).set("summary", cutOff);
    script.reply({ tools: [THINK_CALL] });
    await say("Why?");
    await session.end();
    expect(eventsOf("usage").filter(({ model }) => model === "gpt-5.6-sol")).toMatchObject([
      { usd: 0.48 },
      { usd: 0.48 },
    ]);
  });

  it("ends the call at the cap, once the Duck has finished its sentence", async () => {
    const { script, say, call, clock, state, transcript } = await startRealtimeDuck({ costCapUsd: 0.01 });
    script.reply({ say: "One last thought.", hold: "playing" });
    await say("Why?");
    expect(state().status).toBe("speaking");
    call().model.finishPlaying();
    await clock.advance();
    expect(state().record.endReason).toBe("cost_cap");
    expect(transcript().at(-1)).toBe("duck: One last thought.");
  });

  it("hangs up after ten silent minutes, and picks the thread up again", async () => {
    const { say, call, clock, state, session, leftovers } = await startRealtimeDuck();
    await say("We ship in May.");
    await clock.advance(10 * 60_000);
    expect(state().status).toBe("paused");
    expect(leftovers()).toMatchObject({ tracks: 0, connections: 0 });
    await session.restartVoice();
    await clock.advance();
    expect(call().memory).toContain("User: We ship in May.");
  });
});
