import { once } from "node:events";
import { statSync } from "node:fs";
import { createServer } from "node:net";
import { isDeepStrictEqual } from "node:util";
import manifest from "../../../package.json" with { type: "json" };
import { getConfig, type Models } from "../../contracts/routes/config.ts";
import type { Environment } from "../environment.ts";
import { commandLine, shellQuote, VERSION } from "../installation.ts";
import { connectLocally } from "../local-api.ts";
import { findLocalServer } from "../local-server.ts";
import { failed, off, ok, type Verdict, warning } from "./finding.ts";

const OLDEST_NODE = manifest.engines.node.replace(">=", "");
const READABLE_BY_OTHERS = 0o077;

export function examineNode(version: string): Verdict {
  if (version.localeCompare(OLDEST_NODE, "en", { numeric: true }) >= 0) return ok(version);
  return failed(`${version} is too old. Install Node ${OLDEST_NODE} or newer.`);
}

/** Opens the database as the server would, but apart from the model settings, which have checks of their own. */
export async function examineDataFolder(environment: Environment): Promise<Verdict> {
  const { dataFolder, settingsFile } = environment;
  await (await connectLocally({ environment: { ...environment, settings: {} } })).close();
  const mode = statSync(settingsFile, { throwIfNoEntry: false })?.mode ?? 0;
  if (process.platform === "win32" || !(mode & READABLE_BY_OTHERS)) return ok(dataFolder);
  return warning(`${settingsFile} is not for your eyes alone. Run \`chmod 600 ${shellQuote(settingsFile)}\`.`);
}

/** `models` is what the settings give now. A server keeps those that it started with. */
export async function examineServer(dataFolder: string, port: number, models: Models | undefined): Promise<Verdict> {
  const server = await findLocalServer(dataFolder);
  if (!server) {
    if (await isFree(port)) return off(`Not running. Start it with \`${commandLine()}\`.`);
    return warning(
      `Not running, and another program holds port ${port}. Start it with \`${commandLine("--port", "0")}\`.`,
    );
  }
  const config = await server.api.call(getConfig, {});
  const isCurrent = config.version === VERSION && (!models || isDeepStrictEqual(config.models, models));
  if (isCurrent) return ok(`Running at ${server.url}`);
  return warning(`Running at ${server.url}, but with other settings or another version. Stop it and start it again.`);
}

async function isFree(port: number): Promise<boolean> {
  const probe = createServer().listen(port, "127.0.0.1");
  try {
    await once(probe, "listening");
    return true;
  } catch {
    return false;
  } finally {
    probe.close();
  }
}
