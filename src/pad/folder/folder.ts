import { createStore } from "zustand/vanilla";
import type { ReadableStore } from "../../browser/settings.ts";
import type { ApiClient } from "../../contracts/api-client.ts";
import { type Clock, repeat } from "../../contracts/clock.ts";
import { type Problem, toProblem } from "../../contracts/errors.ts";
import { type FolderEntry, listFolder } from "../../contracts/routes/files.ts";
import type { ContextProvider } from "../../documents/context-provider.ts";
import type { PadStorage } from "../storage.ts";
import { startIndexWorker } from "./index-worker.ts";
import { type Coverage, Neighbours } from "./neighbours.ts";

const LIST_EVERY_MS = 15_000;

export interface FolderState {
  /** `undefined` until the first listing. */
  readonly files: readonly FolderEntry[] | undefined;
  readonly truncated: boolean;
  readonly problem: Problem | undefined;
  /** Whether the user lets the Duck search the other files. */
  readonly searchable: boolean;
  readonly coverage: Coverage | undefined;
}

export interface Folder {
  readonly path: string;
  readonly store: ReadableStore<FolderState>;
  /** Lists the folder again. Never throws. */
  refresh(): Promise<void>;
  /** Remembered for this folder alone. */
  setSearchable(searchable: boolean): void;
  /** The session searches its own document by itself, so that one is left out here. */
  setOwnDocument(path: string | undefined): void;
  providers(): readonly ContextProvider[];
  close(): void;
}

interface FolderOptions {
  readonly api: ApiClient;
  readonly clock: Clock;
  readonly storage: PadStorage;
  readonly path: string;
}

export function openFolder({ api, clock, storage, path }: FolderOptions): Folder {
  const consentKey = `rubber-duck.search:${path}`;
  const closed = new AbortController();
  const store = createStore<FolderState>(() => ({
    files: undefined,
    truncated: false,
    problem: undefined,
    searchable: false,
    coverage: undefined,
  }));
  let search: { readonly neighbours: Neighbours; readonly stop: AbortController } | undefined;
  let ownDocument: string | undefined;

  async function index(): Promise<void> {
    const [running, { files }] = [search, store.getState()];
    try {
      if (files) await running?.neighbours.cover(files.filter((file) => file.path !== ownDocument));
    } catch (error) {
      if (running === search) store.setState({ problem: toProblem(error) });
    }
  }

  async function refresh(): Promise<void> {
    try {
      const { files, truncated } = await api.call(listFolder, { query: { path } }, closed.signal);
      store.setState({ files, truncated, problem: undefined });
      await index();
    } catch (error) {
      store.setState({ problem: toProblem(error) });
    }
  }

  function setSearchable(searchable: boolean): void {
    search?.stop.abort();
    search = searchable ? startSearch() : undefined;
    storage.setItem(consentKey, String(searchable));
    store.setState({ searchable, coverage: undefined });
    void index();
  }

  function startSearch(): typeof search {
    const stop = new AbortController();
    const signal = AbortSignal.any([stop.signal, closed.signal]);
    const onCoverage = (coverage: Coverage): void => store.setState({ coverage });
    return { neighbours: new Neighbours({ api, index: startIndexWorker(signal), onCoverage, signal }), stop };
  }

  if (storage.getItem(consentKey) === "true") setSearchable(true);
  void refresh();
  repeat(clock, LIST_EVERY_MS, refresh, closed.signal);

  return {
    path,
    store,
    refresh,
    setSearchable,
    setOwnDocument(own) {
      ownDocument = own;
      void index();
    },
    providers: () => (search ? [search.neighbours] : []),
    close: () => closed.abort(),
  };
}
