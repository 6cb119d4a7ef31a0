import { appendFileSync, chmodSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { expect, type Pad, PLAN, test } from "./support/pad.ts";

/** As editors and git save: a new file, moved into place. */
function saveElsewhere({ path }: Pad, text: string) {
  writeFileSync(`${path}.new`, text);
  renameSync(`${path}.new`, path);
}

async function paste({ editor }: Pad, text: string) {
  await editor.evaluate((content, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    content.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

const warnsOnLeaving = ({ page }: Pad) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

test("typing and pasting reach the disk by the time it says Saved, in the file's own form", async ({ openPad }) => {
  const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
  const pad = await openPad({ text: utf16("# Café\r\n\r\nOne\r\nTwo"), name: "my plan #1 & 100%.md" });

  await pad.typeAt("end", "\nThree ");
  await paste(pad, "🦆\r\nFour\0\rFive");
  await pad.page.keyboard.type("!?");
  await pad.saved();
  await pad.page.keyboard.press("Backspace");
  await pad.saved();

  expect(readFileSync(pad.path)).toEqual(utf16("# Café\r\n\r\nOne\r\nTwo\r\nThree 🦆\r\nFour\r\nFive!"));
  expect(await warnsOnLeaving(pad)).toBe(false);
});

test("a change on disk merges in mid-sentence, and undo takes back only the typing", async ({ openPad }) => {
  const pad = await openPad();
  const theirs = PLAN.replace("# Plan", "# The real plan");
  const sentence = "Typed while another editor saves the very same file.";

  await pad.typeAt("end", sentence.slice(0, 12));
  await pad.saved();
  await pad.page.keyboard.type(sentence.slice(12, 30));
  saveElsewhere(pad, pad.onDisk().replace("# Plan", "# The real plan"));
  await pad.page.keyboard.type(sentence.slice(30), { delay: 20 });
  await expect.poll(pad.text).toBe(theirs + sentence);
  await expect.poll(pad.onDisk).toBe(theirs + sentence);

  for (const _ of sentence) await pad.page.keyboard.press("ControlOrMeta+z");
  await expect.poll(pad.onDisk).toBe(theirs);
});

test("two tabs converge, and a restart neither loses nor repeats what they typed meanwhile", async ({ openPad }) => {
  const pad = await openPad();
  const other = await pad.newTab();
  await Promise.all([pad.typeAt("start", "First. "), other.typeAt("end", "Second.")]);
  await expect.poll(pad.onDisk).toBe(`First. ${PLAN}Second.`);

  await pad.server.kill();
  await expect(pad.saveState).toHaveText("Offline");
  await Promise.all([pad.typeAt("start", "Away. "), other.typeAt("end", " Also away.")]);
  expect(await warnsOnLeaving(pad)).toBe(true);
  const download = pad.page.waitForEvent("download");
  await pad.page.getByRole("button", { name: "Download a copy" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("Away. First. # Plan");

  await pad.server.restart();
  const merged = `Away. First. ${PLAN}Second. Also away.`;
  for (const read of [pad.onDisk, pad.text, other.text]) await expect.poll(read).toBe(merged);
  await pad.saved();
  expect(await warnsOnLeaving(pad)).toBe(false);
});

test("a read-only or deleted file says so, and is never written", async ({ openPad }) => {
  const pad = await openPad();
  chmodSync(pad.path, 0o444);
  await expect(pad.saveState).toHaveText("Read-only");
  await pad.typeAt("end", "ignored");
  expect(await pad.text()).toBe(PLAN);

  chmodSync(pad.path, 0o644);
  await pad.saved();
  rmSync(pad.path);
  await expect(pad.saveState).toHaveText("Deleted");
  await pad.typeAt("end", "kept");
  await expect(pad.page.getByRole("main").getByRole("alert")).toContainText("Download a copy");
  expect([existsSync(pad.path), await warnsOnLeaving(pad)]).toEqual([false, true]);

  saveElsewhere(pad, PLAN);
  await expect.poll(pad.onDisk).toBe(`${PLAN}kept`);

  appendFileSync(pad.path, "\0\0\0");
  await pad.page.keyboard.type(" too");
  await expect(pad.saveState).toHaveText("Not saved");
});

test("a file of nearly 5 MB can be searched and edited, but not grown past the limit", async ({ openPad }) => {
  const paragraph = "## Part\n\nSome *words* to fill a [page](https://example.com), and then some more.\n\n";
  const text = `${paragraph.repeat(5_200_000 / paragraph.length)}The needle.\n`;
  const pad = await openPad({ text });

  await pad.editor.press("ControlOrMeta+f");
  await pad.page.keyboard.type("needle\n");
  await pad.page.keyboard.press("Escape");
  await pad.page.keyboard.type("thread");
  await pad.saved();
  expect(pad.onDisk() === text.replace("needle", "thread")).toBe(true);

  await paste(pad, "x".repeat(50_000));
  await expect(pad.page.getByRole("alert")).toContainText("past 5 MB");
  await expect(pad.editor).not.toContainText("xxx");
});

test("goes to a heading far down a long document, ready to type", async ({ openPad }) => {
  const filler = "A paragraph.\n\n".repeat(300);
  const pad = await openPad({ text: `# Top\n\n${filler}## Budget\n\n${filler}` });
  await pad.page.getByRole("button", { name: "Go to a heading" }).click();
  await pad.page.getByRole("navigation", { name: "Headings" }).getByRole("button", { name: "Budget" }).click();
  await expect(pad.editor.getByText("Budget")).toBeInViewport();
  await pad.page.keyboard.type("#");
  await expect.poll(pad.onDisk).toContain("\n### Budget\n");
});
