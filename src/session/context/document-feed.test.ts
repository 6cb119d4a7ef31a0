import { describe, expect, it } from "vitest";
import { MemoryHost } from "../../../test/support/memory-host.ts";
import type { Proposal } from "../../contracts/record.ts";
import type { DocumentChange } from "../../documents/guarded-document.ts";
import { DocumentFeed } from "./document-feed.ts";

const FILLER = "Words that do not change. ".repeat(20);
const TEXT = `# Plan\n${FILLER}We want a cheap way. ${FILLER}\n## Launch\n${FILLER}\nIt ships in spring.`;
const note = (text: string) => ({ lane: "ideas", text, done: false }) as const;

async function feedOn(text = TEXT) {
  const host = new MemoryHost(text);
  const feed = new DocumentFeed(await host.read(), { maxLength: 24_000 });
  expect(feed.take([])).toMatchObject({ replaces: true });
  async function change(to: Partial<MemoryHost>, cause: DocumentChange["cause"] = "other") {
    feed.observe({ snapshot: await Object.assign(host, to).read(), cause });
  }
  return { feed, change };
}

describe("DocumentFeed", () => {
  it("tells each changed place under its heading, without the rest of its paragraph", async () => {
    const { feed, change } = await feedOn();
    await change({ text: TEXT.replace("cheap", "lean").replace("spring", "May") });
    const update = feed.take([]);
    expect(update?.text).toMatch(/Under: Plan\nWas: .*a cheap way.*\nNow: .*a lean way.*Under: Launch.*spring.*May/s);
    expect(update?.text.length).toBeLessThan(FILLER.length + 50);
    expect(feed.take([])).toBeUndefined();
  });

  it("says nothing of a change that was taken back", async () => {
    const { feed, change } = await feedOn();
    await change({ text: `${TEXT} Oops.` });
    await change({ text: TEXT });
    expect(feed.take([])).toBeUndefined();
  });

  it("leaves out the Duck's own edit and its undo, but not what a colleague typed meanwhile", async () => {
    const { feed, change } = await feedOn();
    const proposal = { id: "p", before: "cheap", after: "lean", status: "applied", at: 1 } as Proposal;
    await change({ text: TEXT.replace("cheap", "lean").replace("spring", "May") }, "edit");
    const text = feed.take([proposal])?.text;
    expect(text).toContain("May");
    expect(text).not.toContain("lean");
    await change({ text: TEXT.replace("spring", "May") }, "edit");
    expect(feed.take([{ ...proposal, status: "undone" }])).toBeUndefined();
  });

  it("leaves out the Duck's own note, but not a colleague's", async () => {
    const { feed, change } = await feedOn();
    await change({ notes: [note("Theirs")] });
    await change({ notes: [note("Theirs"), note("Ours")] }, "note");
    expect(feed.take([])?.text.match(/New note.*/g)).toEqual(["New note in Ideas: Theirs"]);
    await change({ notes: [note("Ours")] });
    expect(feed.take([])?.text).toContain("Note gone from Ideas: Theirs");
  });

  it.each([
    ["a large paste", { text: TEXT + "New words. ".repeat(1_000) }],
    ["hundreds of changed lines", { text: TEXT + "\nx".repeat(300) }],
    ["losing the right to write", { readOnly: true }],
  ])("sends the document afresh after %s", async (_, to) => {
    const { feed, change } = await feedOn();
    await change(to);
    expect(feed.take([])).toMatchObject({ replaces: true });
  });

  it("splits no character where two differ only in their second half", async () => {
    const { feed, change } = await feedOn(`${"🦆".repeat(60)}a🦆${"🦆".repeat(60)}`);
    await change({ text: `${"🦆".repeat(60)}a🦉${"🦆".repeat(60)}` });
    const text = feed.take([])?.text;
    expect(text).toContain("a🦉🦆");
    expect(text?.isWellFormed()).toBe(true);
  });
});
