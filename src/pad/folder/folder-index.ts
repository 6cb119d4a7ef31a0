import type { ScoredResult } from "../../documents/context-provider.ts";
import { parseMarkdown } from "../../documents/markdown/parse.ts";
import { SearchIndex } from "../../documents/search-index.ts";

export interface NamedText {
  readonly name: string;
  /** Empty takes the file out of the index. */
  readonly text: string;
}

/** The passages of a folder's files. The page keeps it in a worker, since indexing takes seconds. */
export class FolderIndex {
  readonly #index = new SearchIndex();

  update(files: readonly NamedText[]): void {
    for (const { name, text } of files) this.#index.update(parseMarkdown(text).blocks, name);
  }

  search(query: string, limit: number): ScoredResult[] {
    return this.#index.search(query, limit);
  }
}
