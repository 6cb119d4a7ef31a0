import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };

export const VERSION: string = manifest.version;

/** Two folders up both from this source file and from its chunk in `dist/`. */
export const PACKAGE_ROOT: string = dirname(dirname(dirname(fileURLToPath(import.meta.url))));
export const CLI_PATH: string = join(PACKAGE_ROOT, "dist", "cli.js");
export const PAD_FOLDER: string = join(PACKAGE_ROOT, "dist", "pad");
export const EXTENSION_FOLDER: string = join(PACKAGE_ROOT, "dist", "extension");
export const SPEECH_FOLDER: string = join(EXTENSION_FOLDER, "speech");

/** A command that runs this very installation with `args`, and can be pasted into the user's shell as it stands. */
export function commandLine(...args: readonly string[]): string {
  const launcher = findLauncher();
  return [...(args.length === 0 && launcher.at(-1) === "--" ? launcher.slice(0, -1) : launcher), ...args]
    .map(shellQuote)
    .join(" ");
}

export function shellQuote(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

function findLauncher(): string[] {
  const startedByNpm = process.env.npm_package_json === join(PACKAGE_ROOT, "package.json");
  if (!startedByNpm) return isOnPath() ? ["rubber-duck"] : ["node", CLI_PATH];
  return process.cwd() === PACKAGE_ROOT ? ["npm", "start", "--"] : ["npm", "--prefix", PACKAGE_ROOT, "start", "--"];
}

function isOnPath(): boolean {
  return (
    (process.env.PATH ?? "")
      .split(delimiter)
      // npm and npx put these on PATH for one run only.
      .filter((folder) => !folder.includes("node_modules"))
      .map((folder) => join(folder, "rubber-duck"))
      .some((path) => existsSync(path) && realpathSync(path) === CLI_PATH)
  );
}
