import { HocuspocusProvider, HocuspocusProviderWebsocket } from "@hocuspocus/provider";
import * as Y from "yjs";
import { createStore } from "zustand/vanilla";
import type { ReadableStore } from "../browser/settings.ts";
import type { ApiClient } from "../contracts/api-client.ts";
import type { Clock } from "../contracts/clock.ts";
import { type Problem, problemSchema, toProblem } from "../contracts/errors.ts";
import { parseJson } from "../contracts/http.ts";
import { COLLAB_PATH, COLLAB_TEXT, saveStatusSchema } from "../contracts/routes/files.ts";
import { type Connection, NOT_CONNECTED, settled } from "./save-state.ts";

// The server is on this machine, so asking often costs nothing, and a restart is noticed at once.
const RECONNECT = { delay: 250, minDelay: 250, maxDelay: 2_000 };
const RETRY_REFUSED_MS = 3_000;

interface LiveTextOptions {
  readonly api: ApiClient;
  readonly clock: Clock;
  readonly path: string;
  /** Disconnects for good. */
  readonly signal: AbortSignal;
}

/** One file's text, kept the same as the server's, and what is known about its being on disk. */
export interface LiveText {
  readonly text: Y.Text;
  readonly store: ReadableStore<Connection>;
}

export function connectText({ api, clock, path, signal }: LiveTextOptions): LiveText {
  const doc = new Y.Doc();
  const store = createStore<Connection>(() => NOT_CONNECTED);
  const change = (next: Partial<Connection>): void => store.setState((now) => settled({ ...now, ...next }));
  let tokenProblem: Problem | undefined;
  let cancelRetry = (): void => {};

  const socket = new HocuspocusProviderWebsocket({
    url: api.baseUrl.replace(/^http/, "ws") + COLLAB_PATH,
    ...RECONNECT,
  });

  // A refusal, or the server's closing the document, leaves the socket open. Closing it starts the next attempt.
  function retryLater(): void {
    cancelRetry();
    cancelRetry = clock.after(RETRY_REFUSED_MS, () => socket.webSocket?.close(), signal);
  }

  async function token(): Promise<string> {
    tokenProblem = undefined;
    return api.token().catch((error: unknown) => {
      tokenProblem = toProblem(error);
      throw error;
    });
  }

  const provider = new HocuspocusProvider({
    name: path,
    document: doc,
    websocketProvider: socket,
    token,
    onOpen: () => cancelRetry(),
    onSynced: () => change({ loaded: true, link: "online", refusal: undefined }),
    onUnsyncedChanges: ({ number }) => change({ inFlight: number > 0 }),
    onStateless({ payload }) {
      const status = saveStatusSchema.safeParse(parseJson(payload)).data;
      // The server hangs up after this one, and it must outlast the connection.
      if (status?.state === "failed" && status.problem.code === "tab_outdated") change({ refusal: status.problem });
      else if (status) change({ status });
    },
    onClose() {
      change({ link: "offline", status: undefined });
      if (socket.webSocket?.readyState === WebSocket.OPEN) retryLater();
    },
    onAuthenticationFailed({ reason }) {
      api.forgetToken();
      change({ link: "offline", refusal: tokenProblem ?? problemSchema.safeParse(parseJson(reason)).data });
      retryLater();
    },
  });
  // After the provider's own listener, which has by then counted the update as in flight.
  doc.on("update", (_update, origin) => {
    if (origin !== provider) change({ unsaved: true });
  });
  provider.attach();

  signal.addEventListener("abort", () => {
    provider.destroy();
    socket.destroy();
  });
  return { text: doc.getText(COLLAB_TEXT), store };
}
