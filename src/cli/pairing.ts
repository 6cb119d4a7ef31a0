import { createPairingCode } from "../contracts/routes/auth.ts";
import type { PairingCode } from "../server/local/credentials.ts";
import { loadEnvironment } from "./environment.ts";
import { connectLocally } from "./local-api.ts";
import { findLocalServer } from "./local-server.ts";

interface Pairing extends PairingCode {
  /** `undefined` when no server is running. The code also works on one that is started before it expires. */
  readonly serverUrl: string | undefined;
}

export async function getPairingCode(environment = loadEnvironment()): Promise<Pairing> {
  const running = await findLocalServer(environment.dataFolder);
  const { api, close } = await connectLocally({ environment });
  return { ...(await api.call(createPairingCode, {}).finally(close)), serverUrl: running?.url };
}
