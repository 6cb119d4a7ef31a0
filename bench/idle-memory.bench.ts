import { execFileSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { clientWith, fragmentOf, startServer } from "../test/support/server.ts";
import { openTab } from "../test/support/tab.ts";
import type { Benchmark } from "./measure.ts";

const SETTLE_MS = 5_000;

const benchmark: Benchmark = async () => {
  const server = await startServer();
  const { code, file } = fragmentOf(server.link);
  const pad = clientWith(server.url, code);
  const tab = openTab(server.url, file, () => pad.token());
  try {
    await setTimeout(SETTLE_MS);
    if (!tab.isSaved()) throw new Error("The editor did not connect.");
    const kibibytes = Number(execFileSync("ps", ["-o", "rss=", "-p", String(server.pid)], { encoding: "utf8" }));
    const what = "The local server's resident memory, idle with an editor connected";
    return [{ what, unit: "MB", measured: (kibibytes * 1024) / 1e6, target: { atMost: 150 } }];
  } finally {
    tab.close();
    await server.stop();
  }
};

export default benchmark;
