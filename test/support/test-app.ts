import { ApiClient } from "../../src/contracts/api-client.ts";
import { systemClock } from "../../src/contracts/clock.ts";
import { type AppOptions, createApp } from "../../src/server/app.ts";
import type { Client } from "../../src/server/auth/caller.ts";
import { Tokens } from "../../src/server/auth/tokens.ts";
import { IN_MEMORY, openSqlite } from "../../src/server/store/sqlite.ts";

type Plugin = Parameters<Awaited<ReturnType<typeof createApp>>["register"]>[0];

/** The routes of both modes and `plugin`, on a free port and an empty database. Anyone may sign in as anyone. */
export async function startTestApp(plugin?: Plugin, options: Partial<AppOptions> = {}) {
  const { clock = systemClock, signingSecret = "a secret for tests alone" } = options;
  const app = await createApp({
    config: { mode: "local", version: "0.0.0" },
    database: options.database ?? (await openSqlite(IN_MEMORY)),
    identity: { identify: async (proof) => ({ caller: JSON.parse(proof) }), admits: async () => true },
    browsers: { origins: [], loopbackOnly: true },
    fastify: { forceCloseConnections: true },
    ...options,
    clock,
    signingSecret,
  });
  if (plugin) await app.register(plugin);
  const url = await app.listen({ host: "127.0.0.1", port: 0 });
  return {
    app,
    url,
    apiAs: (client: Client = "pad", userId = "local") =>
      new ApiClient({
        baseUrl: url,
        fetch,
        clock,
        identity: { proof: async () => JSON.stringify({ client, userId }) },
      }),
    tokenFor: (client: Client = "pad", userId = "local") => new Tokens(signingSecret, clock).issue({ client, userId }),
    close: () => app.close(),
  };
}
