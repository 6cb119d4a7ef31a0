import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A new empty folder. `remove` deletes it and all in it. */
export function tempFolder() {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "rubber-duck-")));
  return { path, remove: () => rmSync(path, { recursive: true, force: true, maxRetries: 3 }) };
}
