import type { Command } from "commander";
import { revokeAllCredentials } from "../../contracts/routes/auth.ts";
import { loadEnvironment } from "../environment.ts";
import { commandLine } from "../installation.ts";
import { connectLocally } from "../local-api.ts";
import { findLocalServer } from "../local-server.ts";

export function define(command: Command): void {
  command.action(async () => {
    const { revoked } = await revokeAll();
    console.log(
      `Signed out ${revoked} ${revoked === 1 ? "browser or extension" : "browsers and extensions"}; unused links and codes no longer work.`,
    );
    console.log(`Run \`${commandLine()}\` for a new link, or \`${commandLine("extension")}\` to pair the extension.`);
  });
}

async function revokeAll(): Promise<{ revoked: number }> {
  const environment = loadEnvironment();
  // A running server must do it itself, so that it drops the editors that are connected.
  const running = await findLocalServer(environment.dataFolder);
  if (running) return running.api.call(revokeAllCredentials, {});
  const { api, close } = await connectLocally({ environment });
  return api.call(revokeAllCredentials, {}).finally(close);
}
