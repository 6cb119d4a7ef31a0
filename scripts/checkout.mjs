// Brings a clone up to date. Plain JavaScript with no imports of ours: it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

const BUILD_STAMP = join(root, "dist", ".sources");

/**
 * By default its output goes to standard error, which leaves standard output to the command that the user ran.
 * @param {string} command
 * @param {import("node:child_process").StdioOptions} stdio
 */
export function runOrExit(command, stdio = ["ignore", 2, 2]) {
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio });
  if (status === 0) return;
  console.error(`\n\`${command}\` failed. Mend what it reports above, then run this again.`);
  process.exit(status ?? 1);
}

export function requireNode() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major > 20 || (major === 20 && minor >= 19)) return;
  console.error(`Rubber Duck needs Node 20.19 or newer, and this is ${process.version}. See https://nodejs.org.`);
  process.exit(1);
}

export function ensureInstalled() {
  if (isInstalled()) return;
  console.error("Installing dependencies (about a minute, the first time)…");
  runOrExit(
    "npm ci --include=dev --global=false --dry-run=false --ignore-scripts --no-audit --no-fund --loglevel=error",
  );
}

export function ensureBuilt() {
  if (readIfThere(BUILD_STAMP) === sourceFingerprint()) return;
  console.error("Building…");
  runOrExit("npm run --silent build");
}

export function stampBuild() {
  writeFileSync(BUILD_STAMP, sourceFingerprint());
}

/** npm lists what it installed in a lockfile of its own. Optional packages differ from one platform to the next. */
function isInstalled() {
  const [wanted, installed] = ["package-lock.json", "node_modules/.package-lock.json"].map(
    (file) => JSON.parse(readIfThere(join(root, file)) ?? "{}").packages ?? {},
  );
  return Object.entries(wanted).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
}

function sourceFingerprint() {
  return fingerprint(["package.json", "package-lock.json", ...filesUnder("src"), ...filesUnder("scripts")]);
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function filesUnder(folder) {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return filesUnder(join(folder, entry.name));
    return entry.name.endsWith(".test.ts") ? [] : [join(folder, entry.name)];
  });
}

/** @param {string[]} files */
function fingerprint(files) {
  const hash = createHash("sha256");
  for (const file of files.sort()) hash.update(file).update(readFileSync(join(root, file)));
  return hash.digest("hex");
}

/** @param {string} path */
function readIfThere(path) {
  return existsSync(path) ? readFileSync(path, "utf8") : undefined;
}
