import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

export interface CorpusResult {
  /** How many files it found to check. */
  checked: number;
  /** One line a figure. */
  figures: string[];
  failures: string[];
}

/** Each `*.check.ts` here exports one by default. */
export type CorpusCheck = (corpus: string) => Promise<CorpusResult>;

export function filesIn(corpus: string, folder: string, pattern: RegExp): string[] {
  const path = join(corpus, folder);
  if (!existsSync(path)) return [];
  return readdirSync(path)
    .filter((name) => pattern.test(name) && !/^(README|LICENSES?)\.md$/i.test(name))
    .sort()
    .map((name) => join(path, name));
}
