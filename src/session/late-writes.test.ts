import { describe, expect, it } from "vitest";
import type { MemoryHost } from "../../test/support/memory-host.ts";
import { startPuppetSession } from "../../test/support/session.ts";

const start = () => startPuppetSession({ text: "We ship on Friday." });
const NOTE = { lane: "ideas" as const, text: "Sell to schools" };

/** The next write gets no answer and the line goes dead. The result brings it back, with that write landed. */
function strand(host: MemoryHost) {
  const usual = host.intercept;
  let write = () => {};
  host.intercept = (stranded) => {
    Object.assign(host, { intercept: usual, offline: true });
    write = stranded;
    return "unknown";
  };
  return () => {
    host.offline = false;
    write();
  };
}

describe("an edit that got no answer", () => {
  async function stranded() {
    const parts = await start();
    const id = await parts.propose("Friday", "Monday");
    const land = strand(parts.host);
    expect(await parts.session.apply(id)).toMatchObject({ code: "write_unconfirmed" });
    return { ...parts, id, land };
  }

  it("cannot be reworded", async () => {
    const { session, id, state } = await stranded();
    expect(await session.adjust(id, "Sunday")).toMatchObject({ code: "write_unconfirmed" });
    expect(state().record.proposals).toMatchObject([{ after: "Monday" }]);
  });

  it("shows as applied when it turns up, even once dismissed, and can be undone", async () => {
    const { session, id, land, state, host, eventsOf } = await stranded();
    session.dismiss(id);
    expect(eventsOf("notice")).toMatchObject([{ code: "write_unconfirmed" }]);
    land();
    await session.refresh();
    expect(state().record.proposals).toMatchObject([{ status: "applied" }]);
    await session.undo(id);
    expect(host.text).toBe("We ship on Friday.");
  });

  it("is reported once when a check and a retry both see it", async () => {
    const { session, id, land, eventsOf } = await stranded();
    land();
    const [, retried] = await Promise.all([session.refresh(), session.apply(id)]);
    expect([retried.ok, eventsOf("applied").length]).toEqual([true, 1]);
  });
});

it("shows an undo that got no answer as undone when it turns up", async () => {
  const { session, host, propose, state } = await start();
  const id = await propose("Friday", "Monday");
  await session.apply(id);
  const land = strand(host);
  await session.undo(id);
  land();
  await session.refresh();
  expect(state().record.proposals).toMatchObject([{ status: "undone" }]);
});

it("stops holding a note that turns up, and may then revise it", async () => {
  const { session, host, tools, state } = await start();
  const land = strand(host);
  await tools.run("append_session_note", NOTE);
  land();
  await session.refresh();
  expect(state().board).toMatchObject([{ ...NOTE, hold: undefined }]);
  await tools.run("revise_session_note", { remove: true });
  expect(host.notes).toEqual([]);
});

it("ends only after the notes that were waiting their turn, so the record has them all", async () => {
  const { session, tools, completed, kept } = await start();
  const filing = ["One", "Two", "Three"].map((text) => tools.run("append_session_note", { ...NOTE, text }));
  await session.end();
  await Promise.all(filing);
  expect(completed[0]?.notes.map(({ text }) => text)).toEqual(["One", "Two", "Three"]);
  expect(kept.at(-1)?.type).toBe("ended");
});

it("keeps private what was said in private, though the model files it after the switch is off", async () => {
  const { session, tools, conversation, host, state } = await start();
  session.setControls({ privateNotes: true });
  const turn = conversation.beginTurn("speech");
  turn.heard("Sell to schools");
  session.setControls({ privateNotes: false });
  await tools.answer({ name: "append_session_note", input: NOTE, turn, maxBytes: 1000 });
  expect([host.notes, state().board[0]?.hold?.reason]).toEqual([[], "private"]);
});
