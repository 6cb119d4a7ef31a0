import { describe, expect, it } from "vitest";
import { MemoryHost } from "../../test/support/memory-host.ts";
import { offline, useProfiles } from "../../test/support/outbox-rig.ts";
import { puppetVoice } from "../../test/support/session.ts";
import { randomId } from "../contracts/clock.ts";
import { DuckError } from "../contracts/errors.ts";
import { foldEvents } from "../contracts/record.ts";
import { createSession } from "../session/session.ts";
import { createSettings, type Settings } from "./settings.ts";
import { type VoiceOrder, Workbench } from "./workbench-core.ts";
import { chosenVoice, isWorthResuming } from "./workbench-state.ts";

const newProfile = useProfiles();

function hostOf(id: string) {
  return Object.assign(new MemoryHost("# Plan\nA cheap way.\n"), { identity: { provider: "markdown", id } });
}

async function openPage(stored: Partial<Settings> = {}, profile = newProfile()) {
  const { api, clock } = profile;
  const tab = profile.openTab();
  const host = hostOf("/plan.md");
  const microphone = { enabled: false, setEnabled: (enabled: boolean) => Object.assign(microphone, { enabled }) };
  const voices: (ReturnType<typeof puppetVoice> & { order: VoiceOrder })[] = [];
  const loading = { wait: async () => {} };
  const settings = createSettings({
    read: async () => stored,
    write: async (value) => void Object.assign(stored, value),
  });
  const workbench = new Workbench({
    ...{ api, clock, settings, microphone, outbox: tab.outbox, lifetime: tab.lifetime },
    async loadVoice(order) {
      await loading.wait();
      voices.push({ ...puppetVoice({ kind: order.kind }), order });
      return voices.at(-1).voice;
    },
    openSession: async (options) => createSession({ ...options, clock, newId: randomId }),
  });
  workbench.setDocument(host, "plan.md");
  await workbench.connect();
  const state = workbench.store.getState;
  return {
    ...{ ...profile, profile, tab, workbench, host, microphone, voices, loading, state },
    session: () => state().session.store.getState(),
    say: (text: string) => state().session.type(text),
    conversation: () => voices.at(-1).runs.at(-1).conversation,
  };
}

describe("one session, on one document", () => {
  it("loads no voice before Start, and opens one session for a double press", async () => {
    const { workbench, voices, session } = await openPage({ turnTaking: "patient" });
    expect(voices).toEqual([]);
    await Promise.all([workbench.start(), workbench.start()]);
    await workbench.start();
    expect(voices).toHaveLength(1);
    expect(session()).toMatchObject({ status: "listening", controls: { turnTaking: "patient" } });
  });

  it("ends and hides the session when someone else signs in, and keeps it for its owner", async () => {
    const { workbench, state, say, pass, server, signIn, firstUser } = await openPage();
    await workbench.start();
    const { session } = state();
    await say("For my eyes only");
    signIn("a colleague");
    await workbench.connect();
    expect(state()).toMatchObject({ session: undefined, previous: undefined });
    await expect.poll(() => session.store.getState().status).toBe("ended");
    await pass(3_000);
    expect((await workbench.history.list({})).sessions).toEqual([]);

    signIn(firstUser);
    await workbench.connect();
    await pass(3_000);
    expect((await server.read(session.id)).record.transcript).toMatchObject([{ text: "For my eyes only" }]);
  });

  it("goes on while no document, or the same one, is in view, and ends on another", async () => {
    const { workbench, session, state } = await openPage();
    await workbench.start();
    workbench.setDocument(undefined);
    workbench.setDocument(hostOf("/plan.md"), "Renamed");
    expect(session().status).toBe("listening");
    workbench.setDocument(hostOf("/other.md"));
    await expect.poll(() => session().record.endReason).toBe("document_switched");
    expect(state()).toMatchObject({ bound: { id: "/plan.md" }, document: { id: "/other.md" } });
  });

  it.each([
    ["End", (workbench: Workbench) => workbench.end()],
    ["a switch of document", (workbench: Workbench) => workbench.setDocument(hostOf("/other.md"))],
  ])("opens nothing when %s comes while the voice loads", async (_, interrupt) => {
    const { workbench, loading, voices, state, host } = await openPage();
    loading.wait = async () => void (await interrupt(workbench));
    await workbench.start();
    expect(state()).toMatchObject({ session: undefined, preparing: false });
    expect([voices[0].runs, host.writes]).toEqual([[], 0]);
  });

  it("says why it could not start, and starts at the next try", async () => {
    const { workbench, loading, state, session } = await openPage();
    loading.wait = () => Promise.reject(new DuckError("load_failed", "Reload."));
    await workbench.start();
    expect(state()).toMatchObject({ preparing: false, problem: { code: "load_failed" } });
    loading.wait = async () => {};
    await workbench.start();
    expect([state().problem, session().status]).toEqual([undefined, "listening"]);
  });

  it("does not guess a voice while the server is down", async () => {
    const profile = newProfile();
    profile.network.intercept = offline;
    const { workbench, state, voices } = await openPage({}, profile);
    await workbench.start();
    expect(state()).toMatchObject({ session: undefined, preparing: false, problem: { code: "api_offline" } });
    expect(voices).toEqual([]);
  });

  it("goes on with another voice in the same session", async () => {
    const { workbench, voices, session, say } = await openPage();
    await workbench.start({ typingOnly: true });
    await say("Before");
    await workbench.changeVoice("chat", { typingOnly: false });
    expect(voices.map(({ order, runs }) => [order.typingOnly, runs[0].signal.aborted])).toEqual([
      [true, true],
      [false, false],
    ]);
    expect(session()).toMatchObject({ voice: "chat", record: { transcript: [{ text: "Before" }] } });
  });
});

it("lets the microphone pass sound only while the controls want it", async () => {
  const { workbench, microphone } = await openPage();
  const steps: [() => unknown, boolean][] = [
    [() => workbench.start(), true],
    [() => workbench.toggleTalking(), true],
    [() => workbench.setControls({ muted: true }), false],
    [() => workbench.setControls({ muted: false, turnTaking: "push_to_talk" }), false],
    [() => workbench.toggleTalking(), true],
    [() => workbench.setTalking(false), false],
    [() => workbench.end().then(() => workbench.start()), false],
  ];
  for (const [step, enabled] of steps) {
    await step();
    expect(microphone.enabled, String(step)).toBe(enabled);
  }
});

describe("the next page", () => {
  async function afterCrash() {
    const first = await openPage({ privateNotes: true });
    await first.workbench.start();
    await first.say("Who pays for it?");
    await first.conversation().tools.run("append_session_note", { lane: "questions", text: "Who pays?" });
    await first.conversation().tools.run("propose_document_edit", { before: "cheap", after: "fair", reason: "Tone" });
    first.tab.close();
    await first.pass(0);
    return { id: first.state().session.id, ...(await openPage({}, first.profile)) };
  }

  it("resumes from events that never reached the server, as private as they were", async () => {
    const { id, workbench, state, session, server, host } = await afterCrash();
    expect(await server.ids()).toEqual([]);
    expect(state().previous?.id).toBe(id);
    await workbench.resume(id);
    expect(session().record).toMatchObject({
      transcript: [{ text: "Who pays for it?" }],
      proposals: [{ status: "pending" }],
    });
    expect([session().controls.privateNotes, host.writes, state().typingOnly]).toEqual([true, 0, true]);
  });

  it("tells a new session the questions still open", async () => {
    const { workbench, conversation } = await afterCrash();
    await workbench.start();
    expect(conversation().briefing({ turns: 5, maxLength: 4_000 })).toContain("Who pays?");
  });

  it("refuses to resume on another document", async () => {
    const { id, workbench, state } = await afterCrash();
    workbench.setDocument(hostOf("/other.md"));
    await workbench.resume(id);
    expect(state()).toMatchObject({ session: undefined, previous: undefined, problem: { code: "wrong_document" } });
  });

  it("stops offering a session that was deleted", async () => {
    const { id, workbench, state } = await afterCrash();
    await workbench.history.delete(id);
    await workbench.findPrevious();
    expect(state().previous).toBeUndefined();
  });
});

describe("keeping no sessions", () => {
  it("stores nothing anywhere", async () => {
    const { workbench, say, pass, server, tab, state } = await openPage({ keepSessions: false });
    await workbench.start();
    await say("Not for keeping");
    await workbench.end();
    expect([tab.status().waiting, state().kept]).toEqual([0, false]);
    await pass(3_000);
    expect(await server.ids()).toEqual([]);
  });

  it("takes effect at once, and lasts for the rest of that session", async () => {
    const { workbench, say, state } = await openPage();
    await workbench.start();
    await say("Kept");
    await workbench.settings.change({ keepSessions: false });
    await workbench.settings.change({ keepSessions: true });
    await say("Not kept");
    await workbench.end();
    const { record } = await workbench.history.read(state().session.id);
    expect(record.transcript.map(({ text }) => text)).toEqual(["Kept"]);
  });
});

it.each([
  [undefined, ["realtime", "chat", "listener"], "realtime"],
  ["listener", ["realtime", "listener"], "listener"],
  ["chat", ["realtime", "listener"], "listener"],
  ["realtime", ["chat", "listener"], "listener"],
])("with %s chosen and %j on offer, uses %s", (voice, voices, expected) => {
  expect(chosenVoice({ voice }, { models: { voices } })).toBe(expected);
});

it("offers Resume for an unfinished session of any age, and for a day after End", () => {
  const HOUR = 3_600_000;
  const ended = (endedAt: number | null) => ({ ...foldEvents("s", []), timings: { endedAt } });
  expect(isWorthResuming(ended(null), 1_000 * HOUR)).toBe(true);
  expect(isWorthResuming(ended(HOUR), 24 * HOUR)).toBe(true);
  expect(isWorthResuming(ended(HOUR), 26 * HOUR)).toBe(false);
});
