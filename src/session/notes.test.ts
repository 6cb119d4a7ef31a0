import { describe, expect, it } from "vitest";
import { unwrap } from "../../test/support/host-suite/open.ts";
import { MemoryHost } from "../../test/support/memory-host.ts";
import { startPuppetSession } from "../../test/support/session.ts";
import type { BoardNote } from "./state.ts";

async function start(setup: Parameters<typeof startPuppetSession>[0] = {}) {
  const parts = await startPuppetSession({ text: "A plan.", ...setup });
  return {
    ...parts,
    file: (text: string) => parts.tools.run("append_session_note", { lane: "ideas", text }),
    written: () => parts.host.notes?.map(({ text }) => text),
    first: () => parts.state().board[0] as BoardNote,
  };
}

it("installs the section at Start, and files a note on one clean line", async () => {
  const { file, written, eventsOf } = await start();
  expect(written()).toEqual([]);
  await file("  Sell\n to \u001B\u202Eschools\t");
  expect(written()).toEqual(["Sell to schools"]);
  expect(eventsOf("note")).toMatchObject([{ lane: "ideas", text: "Sell to schools" }]);
});

it.each([
  ["duplicate_note", "sell to SCHOOLS."],
  ["note_empty", " \n"],
  ["note_too_long", "x".repeat(1001)],
])("refuses with %s", async (code, text) => {
  const { file, written, eventsOf } = await start();
  await file("Sell to schools");
  expect(await file(text)).toMatchObject({ ok: false, code });
  expect(written()).toEqual(["Sell to schools"]);
  expect(eventsOf("refused")).toMatchObject([{ code }]);
});

it("takes a note of exactly the limit", async () => {
  expect(await (await start()).file("x".repeat(1000))).toMatchObject({ ok: true });
});

it("holds a note whose write failed, reports no write, and writes it once on retry", async () => {
  const { file, written, host, session, first, eventsOf, state } = await start();
  host.offline = true;
  expect(await file("Sell to schools")).toMatchObject({ ok: false, code: "api_offline" });
  await file("Sell to schools");
  expect(state().board).toMatchObject([{ text: "Sell to schools", hold: { reason: "failed" } }]);
  expect(eventsOf("note")).toEqual([]);
  host.offline = false;
  await Promise.all([1, 2].map(() => session.publishNote(first().noteId as string)));
  expect(written()).toEqual(["Sell to schools"]);
  expect(state().board).toMatchObject([{ hold: undefined }]);
});

it("keeps notes in the session when the document is read-only, and says so", async () => {
  const host = Object.assign(new MemoryHost("A plan."), { readOnly: true });
  const { file, first, state } = await start({ host });
  expect(state()).toMatchObject({ status: "listening", documentProblem: { code: "read_only" } });
  expect(await file("Sell to schools")).toMatchObject({ ok: false, code: "read_only" });
  expect([first().hold?.reason, host.writes]).toEqual(["unwritable", 0]);
});

it("writes nothing in private, not even the section, until a note is published", async () => {
  const { file, host, written, session } = await start({ controls: { privateNotes: true } });
  const { noteId } = unwrap(await file("Share this"));
  expect(await file("Keep this")).toMatchObject({ value: { written: false } });
  await session.end();
  expect(host.writes).toBe(0);
  await session.publishNote(noteId);
  expect(written()).toEqual(["Share this"]);
});

describe("the Duck revises", () => {
  it("its latest note, or one by id", async () => {
    const { file, tools, host } = await start();
    const { noteId } = unwrap(await file("One"));
    await file("Two");
    await tools.run("revise_session_note", { remove: true });
    await tools.run("revise_session_note", { noteId, lane: "decisions", text: "Uno" });
    expect(host.notes).toEqual([{ lane: "decisions", text: "Uno", done: false }]);
  });

  it("no note from another session", async () => {
    const host = Object.assign(new MemoryHost("A plan."), {
      notes: [{ lane: "ideas" as const, text: "Old", done: false }],
    });
    const { file, tools, written } = await start({ host });
    await file("Old");
    expect(await tools.run("revise_session_note", { remove: true })).toMatchObject({ code: "note_not_found" });
    expect(written()).toEqual(["Old"]);
  });

  it.each(["in the document", "in the panel"])("no note that was edited %s", async (where) => {
    const { file, tools, host, written, session, first } = await start();
    await file("Mine");
    if (where === "in the panel") await session.editNote(first(), { text: "Theirs" });
    else host.notes = [{ lane: "ideas", text: "Theirs", done: false }];
    expect(await tools.run("revise_session_note", { remove: true })).toMatchObject({ code: "note_edited" });
    expect(written()).toEqual(["Theirs"]);
  });
});

it("lets the user tick and remove any note by hand", async () => {
  const host = Object.assign(new MemoryHost("A plan."), {
    notes: [{ lane: "next_steps" as const, text: "Call", done: false }],
  });
  const { session, first } = await start({ host });
  await session.editNote(first(), { done: true });
  expect(host.notes).toEqual([{ lane: "next_steps", text: "Call", done: true }]);
  await session.removeNote(first());
  expect(host.notes).toEqual([]);
});
