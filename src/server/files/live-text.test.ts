import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import * as Y from "yjs";
import { tempFolder } from "../../../test/support/temp.ts";
import { COLLAB_TEXT } from "../../contracts/routes/files.ts";
import { DiskFile } from "./disk-file.ts";
import { Journal } from "./journal.ts";
import { LiveText } from "./live-text.ts";

type Watcher = (moment: "before" | "after", entry: Parameters<Journal["add"]>[0]) => void;

/** A file, its journal and one tab. Every step of a save lies next to a journal entry, so `watcher` sees them all. */
function world(text: string) {
  const temp = tempFolder();
  onTestFinished(temp.remove);
  const disk = join(temp.path, "disk");
  const [path, journals] = [join(disk, "plan.md"), join(disk, "journals")];
  mkdirSync(disk);
  writeFileSync(path, text);

  async function start(tab: Y.Doc, watcher?: Watcher) {
    const journal = new (class extends Journal {
      override async add(...args: Parameters<Journal["add"]>) {
        watcher?.("before", args[0]);
        await super.add(...args);
        watcher?.("after", args[0]);
      }
    })(journals, path);
    const shared = new Y.Doc();
    const live = new LiveText(new DiskFile(path), { shared, journal, announce() {} });
    await live.load();
    Y.applyUpdate(shared, Y.encodeStateAsUpdate(tab));
    Y.applyUpdate(tab, Y.encodeStateAsUpdate(shared));
    shared.on("update", (update) => Y.applyUpdate(tab, update));
    tab.on("update", (update) => Y.applyUpdate(shared, update));
    return live;
  }

  let copies = 0;
  return {
    path,
    journals,
    start,
    read: () => readFileSync(path, "utf8"),
    replace: (old: string, text: string) => writeFileSync(path, readFileSync(path, "utf8").replace(old, text)),
    /** What a kill would leave at this moment. The returned function puts it back, and gives the tab as it was. */
    freeze(tab: Y.Doc) {
      const [copy, state] = [join(temp.path, String(copies++)), Y.encodeStateAsUpdate(tab)];
      cpSync(disk, copy, { recursive: true });
      return () => {
        rmSync(disk, { recursive: true });
        cpSync(copy, disk, { recursive: true });
        const revived = new Y.Doc();
        Y.applyUpdate(revived, state);
        return revived;
      };
    },
  };
}

const textOf = (tab: Y.Doc) => tab.getText(COLLAB_TEXT);

describe("a crash at any step", () => {
  it.each([
    ["as it was", "three"],
    ["changed meanwhile", "3"],
  ])("neither loses nor doubles text, with the file %s", async (_, last) => {
    const { start, freeze, read, replace } = world("one\ntwo\nthree\n");
    const tab = new Y.Doc();
    let expected = "one\ntwo\nthree\n";
    const crashes: { thaw: () => Y.Doc; expected: string }[] = [];
    const live = await start(tab, () => crashes.push({ thaw: freeze(tab), expected }));
    textOf(tab).insert(3, " typed");
    replace("two", "two saved");
    expected = "one typed\ntwo saved\nthree\n";
    await live.sync();
    textOf(tab).delete(0, 4);
    expected = "typed\ntwo saved\nthree\n";
    await live.sync();

    expect(crashes).toHaveLength(12);
    for (const crash of crashes) {
      const revived = crash.thaw();
      replace("three", last);
      await (await start(revived)).sync();
      const whole = crash.expected.replace("three", last);
      expect([read(), textOf(revived).toString()]).toEqual([whole, whole]);
    }
  });

  it("does not mind a torn last line in the journal", async () => {
    const { start, journals, read } = world("one\n");
    const tab = new Y.Doc();
    await start(tab);
    appendFileSync(join(journals, readdirSync(journals)[0]), '{"kind":"saved","upd');
    textOf(tab).insert(3, " two");
    await (await start(tab)).sync();
    await (await start(tab)).sync();
    expect(read()).toBe("one two\n");
  });
});

describe("a save of typing", () => {
  it("gives way to another program's save at the last moment, and then merges with it", async () => {
    const { start, read, replace } = world("one\ntwo\n");
    const tab = new Y.Doc();
    const live = await start(tab, (_, { staged }) => staged && read().includes("two") && replace("two", "TWO"));
    textOf(tab).insert(3, "!");
    await live.sync();
    expect([read(), live.status.state]).toEqual(["one\nTWO\n", "saving"]);
    await live.sync();
    expect([read(), live.status.state]).toEqual(["one!\nTWO\n", "saved"]);
  });

  it("does not bring back a file that is deleted at the last moment", async () => {
    const { start, path } = world("one\n");
    const tab = new Y.Doc();
    const live = await start(tab, (moment, { staged }) => staged && moment === "after" && rmSync(path));
    textOf(tab).insert(3, "!");
    await live.sync();
    expect(readdirSync(join(path, ".."))).toEqual(["journals"]);
  });

  it("says so when the journal's disk is full, and goes through once it is not", async () => {
    const { start, read, replace } = world("one\ntwo\n");
    const tab = new Y.Doc();
    let isFull = false;
    const live = await start(tab, () => {
      if (isFull) throw Object.assign(new Error(), { code: "ENOSPC" });
    });
    isFull = true;
    textOf(tab).insert(3, "!");
    replace("two", "2");
    await live.sync();
    expect([read(), live.status]).toMatchObject(["one\n2\n", { state: "failed", problem: { code: "disk_full" } }]);
    isFull = false;
    await live.sync();
    expect([read(), textOf(tab).toString(), live.status.state]).toEqual(["one!\n2\n", "one!\n2\n", "saved"]);
  });

  it("stays undone when git reverts it while the server is down", async () => {
    const { start, read, replace } = world("one\n");
    const tab = new Y.Doc();
    const live = await start(tab);
    textOf(tab).insert(3, "!");
    await live.sync();
    replace("!", "");
    await (await start(tab)).sync();
    expect([read(), textOf(tab).toString()]).toEqual(["one\n", "one\n"]);
  });
});

describe("a save by a program that read the file before our last one", () => {
  it.each([
    ["keeps the sentence that is being typed whole", " three", "# ONE\n\none two three\n"],
    ["stands as it is once the typing has stopped", "", "# ONE\n\none\n"],
  ])("%s", async (_, typed, expected) => {
    const { start, read, path } = world("# One\n\none\n");
    const tab = new Y.Doc();
    const live = await start(tab);
    vi.useFakeTimers({ toFake: ["performance"] });
    onTestFinished(() => void vi.useRealTimers());
    textOf(tab).insert(10, " two");
    await live.sync();
    textOf(tab).insert(14, typed);
    writeFileSync(path, "# ONE\n\none\n");
    await live.sync();
    expect([read(), textOf(tab).toString()]).toEqual([expected, expected]);
  });
});
