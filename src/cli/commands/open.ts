import { existsSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import type { Command } from "commander";
import type { ApiClient } from "../../contracts/api-client.ts";
import { DuckError } from "../../contracts/errors.ts";
import { createLink } from "../../contracts/routes/auth.ts";
import { oneLine } from "../../contracts/text.ts";
import type { Claim } from "../../server/local/instance.ts";
import { codeOf } from "../../server/store/failures.ts";
import { type Environment, loadEnvironment } from "../environment.ts";
import { PAD_FOLDER, SPEECH_FOLDER } from "../installation.ts";
import { DEFAULT_PORT, findOrClaim } from "../local-server.ts";
import { parsePort, whenAskedToStop } from "../serving.ts";
import { WELCOME_TEXT } from "../welcome.ts";

interface Options {
  readonly open: boolean;
  readonly port?: number;
}

/** Makes the link to what was asked for, prints it and opens it. */
type Show = (url: string, api: ApiClient) => Promise<void>;

const GRACE_MS = 3_000;

export function define(command: Command): void {
  command
    .argument("[path]", "a Markdown file, which is created if need be, or a folder (default: a welcome document)")
    .option("--no-open", "print the link without opening a browser")
    .option("--port <number>", `the port to listen on; 0 takes any free one (default: ${DEFAULT_PORT})`, parsePort)
    .action(run);
}

async function run(given: string | undefined, options: Options): Promise<void> {
  const environment = loadEnvironment();
  const found = await findOrClaim(environment.dataFolder);
  const show: Show = async (url, api) => {
    const path = given === undefined ? welcomeCopy(environment.dataFolder) : existingPath(given);
    const { fragment } = await api.call(createLink, { body: { path } });
    const link = `${url}/#${fragment}`;
    console.log(`Open ${oneLine(basename(path))} beside the Duck (the link works once):\n\n  ${link}\n`);
    if (options.open) await openInBrowser(link);
  };
  if ("api" in found) {
    await show(found.url, found.api);
    console.log(`The server that was already running at ${found.url} has taken it.`);
  } else {
    await serve(environment, found, options.port ?? DEFAULT_PORT, show).finally(found.release);
  }
}

async function serve(environment: Environment, claim: Claim, wantedPort: number, show: Show): Promise<void> {
  // Loaded only now, so that handing a file to a running server is quick.
  const [{ startLocalApp }, { servePad }, { listen }] = await Promise.all([
    import("../local-api.ts"),
    import("../../server/local/pad-pages.ts"),
    import("../../server/lifecycle.ts"),
  ]);
  const { app, api, commandSecret, close } = await startLocalApp(environment, [], claim.signingSecret());
  await servePad(app, { pad: PAD_FOLDER, speech: SPEECH_FOLDER });
  const url = `http://127.0.0.1:${await listen(app, { host: "127.0.0.1", port: wantedPort, graceMs: GRACE_MS })}`;
  const stopped = whenAskedToStop();
  try {
    await show(url, api);
    claim.announce({ url, pid: process.pid, commandSecret });
    console.log("Leave this running while you work. Ctrl+C saves everything and stops.");
    await stopped;
  } finally {
    await close();
  }
}

function welcomeCopy(dataFolder: string): string {
  const path = join(dataFolder, "Welcome.md");
  if (!existsSync(path)) create(path, WELCOME_TEXT, 0o600);
  return path;
}

function existingPath(given: string): string {
  const path = resolve(given);
  if (existsSync(path)) return path;
  if (/[/\\]$/.test(given)) throw new DuckError("no_such_folder", `There is no folder ${path}. Make it first.`);
  create(path, "");
  // A mistyped subcommand arrives here too.
  console.log(`Created ${oneLine(path)}${extname(path) ? "" : " (add --help if you meant a command)"}.`);
  return path;
}

function create(path: string, text: string, mode?: number): void {
  try {
    writeFileSync(path, text, { flag: "wx", mode });
  } catch (cause) {
    const reasons: Readonly<Record<string, string>> = {
      ENOENT: `there is no folder ${dirname(path)}. Check the path, or make that folder first`,
      EEXIST: "it is a symbolic link to nothing. Mend or remove the link",
      ENOSPC: "the disk is full. Free some space",
    };
    const reason =
      reasons[codeOf(cause)] ?? `the system refused (${codeOf(cause)}). Choose a place that you may write to`;
    throw new DuckError("cannot_create", `Cannot create ${path}: ${reason}.`, { cause });
  }
}

async function openInBrowser(link: string): Promise<void> {
  const explain = (): void => console.log("No browser could be started, so open the link yourself.");
  const { default: open } = await import("open");
  await open(link).then((browser) => browser.once("error", explain), explain);
}
