import { existsSync, writeFileSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { codeOf, DuckError } from "../contracts/errors.ts";
import { oneLine } from "../contracts/text.ts";
import { WELCOME_TEXT } from "./welcome.ts";

/** The user's own copy, made once and theirs to change. */
export function welcomeCopy(dataFolder: string): string {
  const path = join(dataFolder, "Welcome.md");
  if (!existsSync(path)) create(path, WELCOME_TEXT, 0o600);
  return path;
}

/** The absolute form of a path from the command line. A file that does not exist yet is created. */
export function existingPath(given: string): string {
  // As from an unset shell variable. Resolved, it would open the whole of the current folder.
  if (given === "") throw new DuckError("usage", "The path is empty. Name a file or a folder, or give . for this one.");
  const path = resolve(given);
  if (existsSync(path)) return path;
  if (/[/\\]$/.test(given)) throw new DuckError("no_such_folder", `There is no folder ${path}. Make it first.`);
  create(path, "");
  // A mistyped subcommand arrives here too.
  console.error(`Created ${oneLine(path)}${extname(path) ? "" : " (add --help if you meant a command)"}.`);
  return path;
}

function create(path: string, text: string, mode?: number): void {
  try {
    writeFileSync(path, text, { flag: "wx", mode });
  } catch (cause) {
    const reasons: Readonly<Record<string, string>> = {
      ENOENT: `there is no folder ${dirname(path)}. Check the path, or make that folder first`,
      EEXIST: "it is a symbolic link to nothing. Mend or remove the link",
      ENOSPC: "the disk is full. Free some space",
    };
    const reason =
      reasons[codeOf(cause)] ?? `the system refused (${codeOf(cause)}). Choose a place that you may write to`;
    throw new DuckError("cannot_create", `Cannot create ${path}: ${reason}.`, { cause });
  }
}
