import type { SearchResult } from "../contracts/events.ts";

export interface ScoredResult extends SearchResult {
  /** Higher is better. Comparable only within one provider's answer. */
  readonly score: number;
}

/** Somewhere that `search_context` looks. */
export interface ContextProvider {
  /** Best first. */
  search(query: string, limit: number, signal?: AbortSignal): Promise<ScoredResult[]>;
}
