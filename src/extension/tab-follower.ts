import { createStore } from "zustand/vanilla";
import type { ReadableStore } from "../browser/settings.ts";
import { type Problem, toProblem } from "../contracts/errors.ts";
import type { DocumentHost } from "../documents/host.ts";
import type { Page, Sighting, Site } from "./site.ts";

export interface Trouble {
  readonly site: Site;
  readonly problem: Problem;
}

interface FollowerState {
  /** What the active tab shows. */
  readonly showing: "unknown" | "document" | "other";
  /** Why the active page cannot be worked on. */
  readonly unusable: Trouble | undefined;
  /** Why the latest document cannot be read. It outlasts a look at another page, as a session does. */
  readonly unreadable: Trouble | undefined;
}

export interface FollowerOptions {
  readonly tabs: Pick<typeof chrome.tabs, "query" | "onActivated" | "onUpdated" | "onRemoved">;
  readonly windowId: number;
  readonly sites: readonly Site[];
  onDocument(host: DocumentHost | undefined, title?: string): void;
  /** The last tab that showed this document has closed. */
  onClosed(identity: DocumentHost["identity"]): void;
}

/** Knows which document is in the active tab of one window, and whether it can be read. */
export class TabFollower {
  readonly #store = createStore<FollowerState>(() => ({
    showing: "unknown",
    unusable: undefined,
    unreadable: undefined,
  }));
  readonly store: ReadableStore<FollowerState> = this.#store;
  readonly #options: FollowerOptions;
  readonly #shownIn = new Map<number | undefined, DocumentHost["identity"]>();
  #latest: { readonly source: DocumentHost; readonly host: DocumentHost } | undefined;
  #look: AbortController | undefined;

  constructor(options: FollowerOptions) {
    this.#options = options;
    const { tabs, windowId } = options;
    tabs.onActivated.addListener((event) => {
      if (event.windowId === windowId) void this.#lookAtTab();
    });
    tabs.onUpdated.addListener((_, { url, title, status }, tab) => {
      if (tab.active && tab.windowId === windowId && (url || title || status)) void this.#lookAtTab();
    });
    tabs.onRemoved.addListener((tabId) => this.#forget(tabId));
    void this.#lookAtTab();
  }

  readonly retry = (): void => {
    this.#probe();
    void this.#lookAtTab();
  };

  async #lookAtTab(): Promise<void> {
    this.#look?.abort();
    this.#look = new AbortController();
    const { signal } = this.#look;
    const { tabs, windowId, onDocument } = this.#options;
    const [tab] = await tabs.query({ active: true, windowId }).catch(() => []);
    const found = tab?.url
      ? await this.#recognise({ url: new URL(tab.url), title: tab.title ?? "" }, signal)
      : undefined;
    if (signal.aborted) return;
    if (found?.kind !== "document") {
      this.#store.setState({ showing: "other", unusable: found });
      return onDocument(undefined);
    }
    this.#shownIn.set(tab?.id, found.host.identity);
    this.#store.setState({ showing: "document", unusable: undefined });
    onDocument(this.#adopt(found.site, found.host), found.title);
  }

  async #recognise(page: Page, signal: AbortSignal): Promise<(Sighting & { site: Site }) | undefined> {
    for (const site of this.#options.sites) {
      const sighting = await site
        .recognise(page, signal)
        .catch((error: unknown): Sighting => ({ kind: "unusable", problem: toProblem(error) }));
      if (sighting) return { ...sighting, site };
    }
    return undefined;
  }

  /** The same host, with the outcome of each read reported here, so that the site can offer its remedy. */
  #adopt(site: Site, source: DocumentHost): DocumentHost {
    if (this.#latest?.source === source) return this.#latest.host;
    const report = (problem: Problem | undefined): void => {
      if (this.#latest?.source !== source || problem?.code === "cancelled") return;
      this.#store.setState({ unreadable: problem && { site, problem } });
    };
    const watched = <T>(work: Promise<T>): Promise<T> => {
      work.then(
        () => report(undefined),
        (error: unknown) => report(toProblem(error)),
      );
      return work;
    };
    const host: DocumentHost = {
      identity: source.identity,
      attempts: source.attempts,
      read: (signal) => watched(source.read(signal)),
      revision: (signal) => watched(source.revision(signal)),
    };
    this.#latest = { source, host };
    this.#store.setState({ unreadable: undefined });
    this.#probe();
    return host;
  }

  /** Learns before Start whether the document can be read. `#adopt` hears the outcome. */
  #probe(): void {
    this.#latest?.host.revision().catch(() => undefined);
  }

  #forget(tabId: number): void {
    const closed = this.#shownIn.get(tabId);
    this.#shownIn.delete(tabId);
    const stillOpen = [...this.#shownIn.values()].some(({ id }) => id === closed?.id);
    if (closed && !stillOpen) this.#options.onClosed(closed);
  }
}
