import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { root } from "./checkout.mjs";

const require = createRequire(import.meta.url);

/** The Chromium named by CHROMIUM_PATH, on PATH, or downloaded by Playwright. Branded Chrome loads no test extension. */
export function findChromium() {
  const named = process.env.CHROMIUM_PATH;
  if (named && !existsSync(named))
    throw new Error(`CHROMIUM_PATH is ${named}, which does not exist. Correct or unset it.`);
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)));
  return named || onPath.find(existsSync) || [require("@playwright/test").chromium.executablePath()].find(existsSync);
}

export function ensureChromium() {
  const mayUseApt = process.getuid?.() === 0 && existsSync("/usr/bin/apt-get");
  const debian = {
    whose: "Debian's",
    command: "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium",
  };
  const playwright = { whose: "Playwright's", command: "npx playwright install chromium" };
  for (const { whose, command } of mayUseApt ? [debian, playwright] : [playwright]) {
    if (findChromium()) break;
    console.error(`No Chromium found. Getting ${whose}: ${command}`);
    spawnSync(command, { cwd: root, shell: true, stdio: "inherit" });
  }
  const chromium = findChromium();
  if (!chromium) throw new Error("The browser tests need Chromium. Install it, or set CHROMIUM_PATH to one.");
  return chromium;
}
