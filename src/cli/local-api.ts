import { resolve } from "node:path";
import { Readable } from "node:stream";
import type { FastifyInstance, InjectOptions } from "fastify";
import { ApiClient } from "../contracts/api-client.ts";
import { systemClock } from "../contracts/clock.ts";
import type { Fetch } from "../contracts/http.ts";
import { newSecret } from "../server/local/credentials.ts";
import { createLocalApp, type LocalAppOptions } from "../server/local/local-app.ts";
import { type Environment, ensureDataFolder, loadEnvironment } from "./environment.ts";
import { commandLine, VERSION } from "./installation.ts";

export interface LocalApi {
  readonly api: ApiClient;
  close(): Promise<void>;
}

interface LocalApiOptions {
  /** The files and folders that the file routes may reach. One that cannot be opened throws a `DuckError`. */
  readonly paths?: readonly string[];
  readonly environment?: Environment;
}

interface Role extends Pick<LocalAppOptions, "signingSecret" | "listens"> {
  readonly paths: readonly string[];
}

interface LocalApp extends LocalApi {
  readonly app: FastifyInstance;
  readonly commandSecret: string;
}

/** The local server's routes in this process, with no port. A server may be running on the same data meanwhile. */
export function connectLocally({
  paths = [],
  environment = loadEnvironment(),
}: LocalApiOptions = {}): Promise<LocalApi> {
  return startLocalApp(environment, { paths, signingSecret: newSecret(), listens: false });
}

/** The app has not started yet, so it can still be given pages and a port. */
export async function startLocalApp(
  { dataFolder, settings }: Environment,
  { paths, signingSecret, listens }: Role,
): Promise<LocalApp> {
  const commandSecret = newSecret();
  const { app, allow } = await createLocalApp({
    dataFolder: ensureDataFolder(dataFolder),
    settings,
    version: VERSION,
    clock: systemClock,
    signingSecret,
    listens,
    commandSecret,
    commandLine,
  });
  try {
    for (const path of paths) await allow(resolve(path));
  } catch (error) {
    await app.close();
    throw error;
  }
  const identity = { proof: async () => commandSecret };
  const api = new ApiClient({ baseUrl: "http://localhost", fetch: fetchFrom(app), clock: systemClock, identity });
  return { app, api, commandSecret, close: () => app.close() };
}

function fetchFrom(app: FastifyInstance): Fetch {
  return async (url, { method, headers, body, signal }) => {
    const reply = await app.inject({
      url,
      method: method as InjectOptions["method"],
      headers: Object.fromEntries(new Headers(headers)),
      body: typeof body === "string" ? body : undefined,
      signal: signal ?? undefined,
      payloadAsStream: true,
    });
    // As a closed connection would, this tells the route that nobody is reading any more.
    const stream = reply.stream().once("close", () => reply.raw.res.destroy());
    return new Response(Readable.toWeb(stream) as ReadableStream, {
      status: reply.statusCode,
      headers: Object.entries(reply.headers).map(([name, value]): [string, string] => [name, String(value)]),
    });
  };
}
