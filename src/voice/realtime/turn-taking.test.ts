import { describe, expect, it } from "vitest";
import { noteCall, startRealtimeDuck } from "../../../test/support/realtime-test.ts";

describe("Conversation", () => {
  it("shows thinking, then speaking until the sound ends, then listening", async () => {
    const { script, say, call, state, clock, transcript } = await startRealtimeDuck();
    script.reply({ hold: "generating", tools: [noteCall("Ship in May")] }, { say: "Why May?", hold: "playing" });
    await say("We ship in May.");
    expect(state().status).toBe("thinking");
    call().model.finishReply();
    await clock.advance();
    expect(state().status).toBe("speaking");
    call().model.finishPlaying();
    await clock.advance();
    expect(state().status).toBe("listening");
    expect(transcript()).toEqual(["user: We ship in May.", "duck: Why May?"]);
  });

  it.each([
    ["a question, and the note is filed", "Why May?", noteCall("Ship in May"), 1],
    ["a question, but the note is refused", "Why May?", noteCall(""), 2],
    ["only a preamble", "Let me note that.", noteCall("Ship in May"), 2],
    ["a question, and looks something up", "In May?", { name: "read_document", input: {} }, 2],
  ])("leaves the floor to the user, or not, when the Duck says %s", async (_, words, tool, replies) => {
    const { script, say, call, clock, state } = await startRealtimeDuck();
    script.reply({ say: words, tools: [tool] });
    await say("We ship in May.");
    await clock.advance(5_000);
    expect(call().answers).toEqual([expect.anything()]);
    expect([call().model.responses.length, state().status]).toEqual([replies, "listening"]);
  });

  it("orders turns by when they were spoken, however late a transcript is", async () => {
    const { call, clock, say, transcript } = await startRealtimeDuck();
    call().startSpeaking("First.");
    await clock.advance(1_000);
    const first = call().stopSpeaking();
    await clock.advance(1_000);
    await say("Second.");
    await clock.advance(20_000);
    call().transcribe(first);
    await clock.advance();
    expect(transcript().filter((line) => line.startsWith("user"))).toEqual(["user: First.", "user: Second."]);
    expect(transcript().slice(0, 2)).toEqual(["user: First.", "duck: Go on."]);
  });

  it.each(["generating", "playing"] as const)("stops a reply that is %s when the user speaks", async (hold) => {
    const { script, say, call, clock, state, eventsOf, notices } = await startRealtimeDuck();
    script.reply({ say: "Let me list them all.", hold });
    await say("What are the risks?");
    call().startSpeaking("No, wait.");
    await clock.advance();
    expect(call().model.isPlaying).toBe(false);
    expect(state().status).toBe("listening");
    expect(eventsOf("said")).toMatchObject([{ text: "Let me list them all.", interrupted: true }]);
    expect(notices()).toEqual([]);
  });

  it("cancels a reply whose request crossed with resumed speech", async () => {
    const { script, call, clock } = await startRealtimeDuck();
    script.reply({ say: "So you mean", hold: "generating" });
    call().say("So the cache");
    call().startSpeaking("has to expire.");
    await clock.advance(5_000);
    expect(call().model.responses).toMatchObject([{ status: "cancelled" }]);
    expect(call().model.isPlaying).toBe(false);
  });

  it("stops speaking for a typed turn, and answers it", async () => {
    const { script, say, session, clock, transcript } = await startRealtimeDuck();
    script.reply({ say: "A long answer.", hold: "generating" }, { say: "A short one." });
    await say("Why?");
    await clock.advance(1_000);
    await session.type("Shorter, please.");
    await clock.advance();
    expect(transcript()).toEqual([
      "user: Why?",
      "duck: A long answer.",
      "user: Shorter, please.",
      "duck: A short one.",
    ]);
  });

  it("sends silence while muted", async () => {
    const { set, service } = await startRealtimeDuck({ controls: { muted: true } });
    expect(service.hearingCalls()).toHaveLength(0);
    await set({ muted: false });
    expect(service.hearingCalls()).toHaveLength(1);
    await set({ muted: true });
    expect(service.hearingCalls()).toHaveLength(0);
  });

  it("changes stance in mid-call", async () => {
    const { set, call, service } = await startRealtimeDuck();
    expect(call().session.instructions).toContain("Explore.");
    await set({ stance: "challenge" });
    expect(call().session.instructions).toContain("Challenge.");
    expect(call().session.instructions).not.toContain("Explore.");
    expect(service.calls).toHaveLength(1);
  });
});

describe("Patient", () => {
  it("lets the user pause and go on, then answers once", async () => {
    const { say, call, clock } = await startRealtimeDuck({ controls: { turnTaking: "patient" } });
    expect(call().session.audio.input.turn_detection?.eagerness).toBe("low");
    await say("So the cache.");
    await clock.advance(2_500);
    call().startSpeaking("It has to expire.");
    await clock.advance(20_000);
    call().transcribe(call().stopSpeaking());
    await clock.advance(2_500);
    expect(call().model.responses).toEqual([]);
    await clock.advance(1_000);
    expect(call().model.responses).toMatchObject([{ saw: expect.stringMatching(/cache.*expire/s) }]);
  });
});

describe("Listen only", () => {
  const controls = { turnTaking: "listen_only" } as const;

  it("files notes and stays silent through a long pause, though the model would talk", async () => {
    const { script, say, call, clock, host, transcript } = await startRealtimeDuck({ controls });
    script.reply({ say: "Great idea!", tools: [noteCall("Ship in May")] }, { say: "I have noted it." });
    await say("We decided to ship in May.");
    await clock.advance(30_000);
    expect(host.notes).toMatchObject([{ text: "Ship in May" }]);
    expect(call().model.responses.map(({ modality }) => modality)).toEqual(["text", "text"]);
    expect(transcript()).toEqual(["user: We decided to ship in May."]);
    expect(call().memory).not.toMatch(/Great idea|noted it/);
  });

  it("speaks when asked, after a tool too, and then falls silent again", async () => {
    const { script, say, call, transcript } = await startRealtimeDuck({ controls });
    script.reply({ tools: [{ name: "read_document", input: {} }] }, { say: "Spring is tight." });
    await say("Duck, what do you think?");
    await say("So maybe summer.");
    expect(call().model.responses.map(({ modality }) => modality)).toEqual(["audio", "audio", "text"]);
    expect(transcript()).toContain("duck: Spring is tight.");
  });

  it("does not lose a note to speech that resumes", async () => {
    const { script, say, call, clock, host } = await startRealtimeDuck({ controls });
    script.reply({ hold: "generating", tools: [noteCall("Ship in May")] });
    await say("We decided to ship in May.");
    call().startSpeaking("And then");
    await clock.advance();
    call().model.finishReply();
    await clock.advance();
    expect(host.notes).toHaveLength(1);
  });

  it("can still be interrupted once it speaks", async () => {
    const { script, say, call, clock } = await startRealtimeDuck({ controls });
    script.reply({ say: "Well.", hold: "playing" });
    await say("Duck, what do you think?");
    call().startSpeaking("Actually");
    await clock.advance();
    expect(call().model.isPlaying).toBe(false);
  });

  it("holds an answer back when the question's transcript comes after speech has resumed", async () => {
    const { call, clock } = await startRealtimeDuck({ controls });
    call().startSpeaking("Duck, what do you think?");
    const question = call().stopSpeaking();
    call().startSpeaking("About the date, I mean.");
    call().transcribe(question);
    await clock.advance(5_000);
    expect(call().model.responses).toEqual([]);
    call().stopSpeaking();
    await clock.advance();
    expect(call().model.responses).toMatchObject([{ modality: "audio" }]);
  });

  it("still files notes when a transcript never comes", async () => {
    const { script, call, clock, host } = await startRealtimeDuck({ controls });
    script.reply({ tools: [noteCall("Ship in May")] });
    call().startSpeaking("We decided to ship in May.");
    call().stopSpeaking();
    await clock.advance(11_000);
    expect(host.notes).toHaveLength(1);
  });

  it("silences a reply that was owed when the mode changed", async () => {
    const { say, set, call, clock } = await startRealtimeDuck({ controls: { turnTaking: "patient" } });
    await say("So the cache.");
    await set(controls);
    await clock.advance(30_000);
    expect(call().model.responses).toMatchObject([{ modality: "text" }]);
  });
});

describe("Push to talk", () => {
  const controls = { turnTaking: "push_to_talk" } as const;

  it("hears only while the user holds the floor, and replies when they let go", async () => {
    const { set, call, clock, service, transcript } = await startRealtimeDuck({ controls });
    expect(service.hearingCalls()).toEqual([]);
    await set({ talking: true });
    expect(service.hearingCalls()).toEqual([call()]);
    call().startSpeaking("We ship in May.");
    await clock.advance(60_000);
    expect(call().model.responses).toEqual([]);
    await set({ talking: false });
    expect(service.hearingCalls()).toEqual([]);
    await clock.advance(500);
    expect(transcript()).toEqual(["user: We ship in May.", "duck: Go on."]);
  });

  it("takes a bounce of the key for one turn", async () => {
    const { set, call, clock, transcript } = await startRealtimeDuck({ controls: { ...controls, talking: true } });
    call().startSpeaking("We ship in May.");
    await set({ talking: false });
    await set({ talking: true });
    await clock.advance(1_000);
    expect(transcript()).toEqual([]);
    await set({ talking: false });
    await clock.advance(500);
    expect(transcript()[0]).toBe("user: We ship in May.");
  });

  it("takes a tap as an interruption and nothing more", async () => {
    const { script, session, set, call, clock, notices } = await startRealtimeDuck({ controls });
    script.reply({ say: "A long answer.", hold: "playing" });
    await session.type("Why?");
    await clock.advance();
    await set({ talking: true });
    expect(call().model.isPlaying).toBe(false);
    await set({ talking: false });
    await clock.advance(30_000);
    expect(call().model.responses).toHaveLength(1);
    expect(notices()).toEqual([]);
  });

  it("keeps a turn that was under way when the mode changed", async () => {
    const { set, call, clock, transcript } = await startRealtimeDuck();
    call().startSpeaking("We ship in May.");
    await clock.advance();
    await set(controls);
    await clock.advance(500);
    expect(transcript()[0]).toBe("user: We ship in May.");
  });
});
