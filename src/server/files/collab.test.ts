import { chmodSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { type FileServer, startFileServer } from "../../../test/support/files.ts";
import { openTab } from "../../../test/support/tab.ts";

let server: FileServer;
beforeAll(async () => {
  server = await startFileServer();
});
afterAll(() => server.close());

const onDisk = (path: string) => readFileSync(path, "utf8");

async function tabOn(path: string, doc?: Parameters<typeof openTab>[3]) {
  const tab = openTab(server.url, path, () => server.tokenFor("pad"), doc);
  onTestFinished(tab.close);
  await expect.poll(() => tab.isSynced() && tab.state.status).toBeTruthy();
  return tab;
}

describe("typing in a tab", () => {
  it("is on disk once the tab is told so, with every line ending kept", async () => {
    const path = server.put("one\r\ntwo\nthree\rfour\r\n");
    const tab = await tabOn(path);
    expect(tab.text()).toBe("one\ntwo\nthree\nfour\n");
    tab.typeAfter("one", " and\na half");
    tab.erase("our");
    await expect.poll(tab.isSaved).toBe(true);
    expect(onDisk(path)).toBe("one and\r\na half\r\ntwo\nthree\rf\r\n");
  });

  it("merges with another editor's save, and two tabs converge", async () => {
    const path = server.put("The plan is cheap.\n\nWe ship on Friday.\n");
    const [first, second] = [await tabOn(path), await tabOn(path)];
    first.typeAfter("The", " new");
    second.typeAfter("ship", " it");
    writeFileSync(`${path}.new`, "The plan is sound.\n\nWe ship on Monday.\n");
    renameSync(`${path}.new`, path);
    const merged = "The new plan is sound.\n\nWe ship it on Monday.\n";
    await expect.poll(() => [first.text(), second.text(), onDisk(path)]).toEqual([merged, merged, merged]);
  });

  it("shows the Duck's note at once, beside what is being typed", async () => {
    const path = server.put("# Plan\n");
    const tab = await tabOn(path);
    tab.typeAfter("Plan", " B");
    await server.document(path).appendNote({ lane: "ideas", text: "Try it", done: false });
    expect(onDisk(path)).toContain("- Try it\n");
    await expect.poll(() => tab.isSaved() && tab.text()).toMatch(/^# Plan B\n.*- Try it\n/s);
    expect(onDisk(path)).toBe(tab.text());
  });

  it("respells what Windows-1252 lacks, in the tab as in the file", async () => {
    const path = server.put(Buffer.from("caf\xe9\n", "latin1"));
    const tab = await tabOn(path);
    tab.typeAfter("café", " € 🦆");
    await expect.poll(() => tab.isSaved() && tab.text()).toBe("café € &#129414;\n");
    expect(readFileSync(path, "latin1")).toBe("caf\xe9 \x80 &#129414;\n");
  });

  it("never brings back a deleted file, and is saved when the file returns", async () => {
    const path = server.put("draft\n");
    const tab = await tabOn(path);
    rmSync(path);
    tab.typeAfter("draft", " two");
    await expect.poll(() => tab.state.status?.state).toBe("deleted");
    expect(existsSync(path)).toBe(false);
    writeFileSync(path, "A draft\n");
    await expect.poll(() => onDisk(path)).toBe("A draft two\n");
  });

  it("outlives its tab while the file is read-only", async () => {
    const path = server.put("fixed\n");
    const tab = await tabOn(path);
    chmodSync(path, 0o444);
    tab.typeAfter("fixed", " later");
    await expect.poll(() => tab.state.status?.state).toBe("read_only");
    tab.close();
    expect(onDisk(path)).toBe("fixed\n");
    chmodSync(path, 0o644);
    await tabOn(path);
    await expect.poll(() => onDisk(path)).toBe("fixed later\n");
  });

  it("is saved when the tab closes at once, and leaves nothing beside the file", async () => {
    const path = server.put("bye\n", "alone/plan.md");
    const tab = await tabOn(path);
    tab.typeAfter("bye", " now");
    tab.close();
    await expect.poll(() => onDisk(path)).toBe("bye now\n");
    await expect.poll(() => readdirSync(join(path, ".."))).toEqual(["plan.md"]);
  });

  it("is not merged from a tab whose history the server lacks", async () => {
    const old = await tabOn(server.put("same words\n"));
    old.close();
    const path = server.put("same words\n");
    const tab = openTab(server.url, path, () => server.tokenFor("pad"), old.doc);
    onTestFinished(tab.close);
    await expect.poll(() => tab.state.status).toMatchObject({ problem: { code: "tab_outdated" } });
    expect([tab.text(), (await tabOn(path)).text()]).toEqual(["same words\n", "same words\n"]);
  });
});
