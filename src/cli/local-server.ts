import { ApiClient } from "../contracts/api-client.ts";
import { sleep, systemClock } from "../contracts/clock.ts";
import { DuckError } from "../contracts/errors.ts";
import { type Announcement, type Claim, claimDataFolder, readAnnouncement } from "../server/local/instance.ts";
import { ensureDataFolder } from "./environment.ts";

export const DEFAULT_PORT = 8787;

/** Long enough for a server that is starting or stopping to finish. */
const PATIENCE_MS = 20_000;
const POLL_MS = 50;

export interface RunningServer {
  readonly url: string;
  /** Signed in as the command. */
  readonly api: ApiClient;
}

/** The local server of this data folder, if one is running. */
export async function findLocalServer(dataFolder: string): Promise<RunningServer | undefined> {
  const found = await findOrClaim(dataFolder);
  if ("api" in found) return found;
  found.release();
  return undefined;
}

/** The local server of this data folder, or else the right to become it. */
export async function findOrClaim(dataFolder: string): Promise<RunningServer | Claim> {
  ensureDataFolder(dataFolder);
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const claim = claimDataFolder(dataFolder);
    if (claim) return claim;
    const announcement = readAnnouncement(dataFolder);
    const server = announcement && (await signIn(announcement));
    if (server) return server;
    if (Date.now() > deadline) throw notAnswering(dataFolder, announcement);
    await sleep(systemClock, POLL_MS);
  }
}

async function signIn({ url, commandSecret }: Announcement): Promise<RunningServer | undefined> {
  const api = new ApiClient({
    baseUrl: url,
    fetch,
    clock: systemClock,
    identity: { proof: async () => commandSecret },
  });
  return api.token().then(
    () => ({ url, api }),
    () => undefined,
  );
}

function notAnswering(dataFolder: string, announcement: Announcement | undefined): DuckError {
  const which = announcement ? ` (process ${announcement.pid})` : "";
  const message = `A Rubber Duck server${which} holds ${dataFolder} but does not answer. Stop it, then try again.`;
  return new DuckError("server_stuck", message);
}
