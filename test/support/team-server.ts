import { systemClock } from "../../src/contracts/clock.ts";
import { EXTENSION_ORIGIN } from "../../src/contracts/extension.ts";
import { listen } from "../../src/server/lifecycle.ts";
import { IN_MEMORY, openSqlite } from "../../src/server/store/sqlite.ts";
import { createTeamApp } from "../../src/server/team/team-app.ts";
import { type GoogleIdentityFake, startGoogleIdentity } from "../fakes/google-identity.ts";
import { type CommandOptions, startCommand } from "./command.ts";
import { clientWith } from "./server.ts";
import { tempFolder } from "./temp.ts";

/** They let in the Workspace `example.com`, and one address outside it. */
export const TEAM_SETTINGS = {
  DATABASE_URL: "postgres://127.0.0.1/unused",
  RUBBER_DUCK_SIGNING_SECRET: "a signing secret for tests, and for nothing else",
  RUBBER_DUCK_ALLOWLIST: "example.com, keeper@example.org",
  RUBBER_DUCK_CORS_ORIGINS: EXTENSION_ORIGIN,
};

/** A client signed in as `name@example.com`. */
export function teammate(url: string, google: GoogleIdentityFake, name: string) {
  return clientWith(url, google.issue({ email: `${name}@example.com`, hd: "example.com" }));
}

/** Team mode in this process, with a fake Google. It stores in memory, so it needs no PostgreSQL. */
export async function startTeamServer({ env = {}, clock = systemClock } = {}) {
  const google = await startGoogleIdentity();
  const log: string[] = [];
  const { app } = await createTeamApp({
    settings: { ...TEAM_SETTINGS, ...google.env, ...env },
    version: "0.0.0",
    clock,
    log: { write: (line) => void log.push(line) },
    openDatabase: () => openSqlite(IN_MEMORY),
  });
  const url = `http://127.0.0.1:${await listen(app, { host: "127.0.0.1", port: 0, graceMs: 0 })}`;
  return { url, app, google, log, stop: () => Promise.all([app.close(), google.close()]) };
}

/** The built `rubber-duck serve`. `env` must give `DATABASE_URL` and Google's settings. */
export async function startTeamProcess({ env, ...options }: CommandOptions, args = ["serve"]) {
  const home = tempFolder();
  const command = startCommand([...args, "--host", "127.0.0.1"], {
    ...options,
    env: { ...TEAM_SETTINGS, RUBBER_DUCK_HOME: home.path, PORT: "0", ...env },
  });
  void command.finished.then(home.remove);
  const [url] = await command.printed(/(?<=listening at )http:\/\/127\.0\.0\.1:\d+(?=")/);
  return { ...command, url };
}
