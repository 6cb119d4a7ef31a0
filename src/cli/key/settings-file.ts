import { existsSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { isDeepStrictEqual, parseEnv } from "node:util";
import { DuckError } from "../../contracts/errors.ts";

/**
 * Sets one variable in a `.env` file, or with no value removes it, and leaves the other lines as they are.
 * Afterwards only the user can read the file. Returns whether the variable was there before.
 */
export function saveSetting(path: string, name: string, value: string | undefined): boolean {
  const target = existsSync(path) ? realpathSync(path) : path;
  const before = existsSync(target) ? readFileSync(target, "utf8").replace(/^\uFEFF/, "") : "";
  const { [name]: previous, ...others } = parseEnv(before);
  if (previous === undefined && value === undefined) return false;

  const assignment = new RegExp(`^\\s*(?:export\\s+)?${name}\\s*=`);
  const kept = before
    .split(/(?<=\n)/)
    .filter((line) => !assignment.test(line))
    .join("");
  const after =
    value === undefined ? kept : `${kept}${kept === "" || kept.endsWith("\n") ? "" : "\n"}${name}=${value}\n`;
  if (!isDeepStrictEqual({ ...parseEnv(after) }, value === undefined ? others : { ...others, [name]: value })) {
    throw new DuckError("settings_unclear", `${path} cannot be changed safely. Edit its ${name} line by hand.`);
  }
  replacePrivately(target, after);
  return previous !== undefined;
}

/** The text is never in a file that others can read, and a crash leaves the old file whole. */
function replacePrivately(path: string, text: string): void {
  const draft = `${path}.${process.pid}.new`;
  try {
    writeFileSync(draft, text, { mode: 0o600, flag: "wx", flush: true });
    renameSync(draft, path);
  } catch (cause) {
    rmSync(draft, { force: true });
    const message = `Cannot write ${path}. Check that the folder is yours and the disk is not full, then try again.`;
    throw new DuckError("settings_unwritable", message, { cause });
  }
}
