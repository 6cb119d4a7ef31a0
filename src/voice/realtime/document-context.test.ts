import { describe, expect, it } from "vitest";
import { Refusal } from "../../../test/fakes/openai-realtime/rules.ts";
import { editForFortyMinutes, PLAN } from "../../../test/support/realtime-session.ts";
import { noteCall, realtimeDuck, startRealtimeDuck } from "../../../test/support/realtime-test.ts";

describe("the document in the model's context", () => {
  it("is told a run of typing once, when it stops, and only the change", async () => {
    const { host, clock, call } = await startRealtimeDuck({ text: `${"An opening line. ".repeat(30)}\n${PLAN}` });
    for (const word of [" Or", " in", " summer."]) {
      host.text += word;
      await clock.advance(5_000);
    }
    expect(call().items).toHaveLength(1);
    await clock.advance(10_000);
    expect(call().items.slice(1)).toMatchObject([{ text: expect.stringContaining("in spring. Or in summer.") }]);
    expect(call().items[1]?.text).not.toContain("opening line");
    expect(call().model.responses).toEqual([]);
  });

  it.each(["generating", "playing"] as const)("does not change while a reply is %s", async (hold) => {
    const { script, say, host, clock, call } = await startRealtimeDuck();
    script.reply({ say: "Well.", hold });
    await say("Why?");
    host.text += " Or in summer.";
    await clock.advance(20_000);
    expect(call().memory).not.toContain("summer");
    call().model[hold === "playing" ? "finishPlaying" : "finishReply"]();
    await clock.advance();
    expect(call().memory).toContain("summer");
  });

  it("is up to date for a reply, without waiting for the debounce", async () => {
    const { say, host, session, call } = await startRealtimeDuck();
    host.text += " Or in summer.";
    await session.refresh();
    await say("When is the beta?");
    expect(call().model.responses[0]?.saw).toContain("summer");
  });

  it("is not told of the Duck's own notes", async () => {
    const { script, say, clock, call } = await startRealtimeDuck();
    script.reply({ tools: [noteCall("Ship in May")] });
    await say("We ship in May.");
    await clock.advance(30_000);
    expect(call().items.filter(({ kind }) => kind === "context")).toHaveLength(1);
  });

  it("is sent again when a full conversation drops it", async () => {
    const { clock, call } = await startRealtimeDuck();
    call().forget(call().items[0]?.id ?? "");
    await clock.advance();
    expect(call().memory).toContain(PLAN);
  });

  it("says so when the service refuses a change", async () => {
    const { script, host, clock, notices } = await startRealtimeDuck();
    script.intercept = () => new Refusal("server_error", "Oops.");
    host.text += " Or in summer.";
    await clock.advance(20_000);
    expect(notices()).toEqual(["context_refused"]);
  });

  it.each([16_384, 65_536, 262_144])("fits a channel of %i bytes, as does the longest typed turn", async (limit) => {
    const { call, session, clock, service } = await realtimeDuck({ text: `始${"語".repeat(23_000)}終` });
    service.sctp.maxMessageSize = limit;
    await session.start();
    const typed = `a${"語🦆".repeat(6_666)}`;
    await session.type(typed);
    await clock.advance();
    const [document, ...parts] = call().items.filter(({ kind }) => kind === "context");
    expect(document?.text).toMatch(/始.*left out.*終/s);
    expect(parts.map(({ text }) => text).join("") === typed).toBe(true);
    expect(parts.every(({ text }) => text.isWellFormed())).toBe(true);
  });

  it("costs under a tenth of resending it, over forty minutes of edits, and misses none", async () => {
    const { duck, edits, sentBytes, resendingBytes } = await editForFortyMinutes();
    expect(edits.filter(({ text, wasKnown }) => !wasKnown || !duck.call().memory.includes(text))).toEqual([]);
    expect(sentBytes / resendingBytes).toBeLessThan(0.1);
    const copies = duck.call().items.filter(({ text }) => text.includes("<document-"));
    expect(copies).toMatchObject([{ text: expect.stringContaining(edits[0]?.text ?? "") }]);
  });
});

describe("the user's selection", () => {
  it("is known before the turn that speaks of it, and only while it lasts", async () => {
    const { host, call, clock, say } = await startRealtimeDuck();
    let text: string | undefined = "a cheap way";
    host.presence = { selection: () => (text ? { from: 0, to: text.length, text } : undefined), show: () => {} };
    const selections = () => call().memory.match(/(?<=<selection-\w+>\n).*/g);

    call().startSpeaking("Tighten this.");
    await clock.advance();
    call().stopSpeaking();
    await clock.advance();
    expect(call().model.responses[0]?.saw).toMatch(/<selection-\w+>\na cheap way.*Tighten this/s);
    text = "in spring";
    await say("And this.");
    expect(selections()).toEqual(["in spring"]);
    text = undefined;
    await say("Thanks.");
    expect(selections()).toBeNull();
  });
});
