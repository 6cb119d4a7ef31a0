import { join } from "node:path";
import { findLocalServer } from "../../src/cli/local-server.ts";
import { ApiClient } from "../../src/contracts/api-client.ts";
import { systemClock } from "../../src/contracts/clock.ts";
import { createPairingCode } from "../../src/contracts/routes/auth.ts";
import { type CommandOptions, runCommand, startCommand } from "./command.ts";
import { tempFolder } from "./temp.ts";

export const LINK = /http:\/\/127\.0\.0\.1:\d+\/#\S+(?=\n)/;

interface ServerOptions extends CommandOptions {
  /** The file or folder to open. By default, the welcome document. */
  path?: string;
  /** A data folder to use and leave in place. By default, a temporary one. */
  home?: string;
}

/** Runs the built command as a local server on a free port. Call `stop` when done. */
export async function startServer({ path, home: givenHome, ...given }: ServerOptions = {}) {
  const scratch = tempFolder();
  const home = givenHome ?? join(scratch.path, "home");
  const options = { ...given, env: { RUBBER_DUCK_HOME: home, ...given.env } };

  async function launch(port: string) {
    const command = startCommand([...(path ? [path] : []), "--no-open", "--port", port], options);
    await command.printed(/Ctrl\+C/);
    return { ...command, link: (await command.printed(LINK))[0] };
  }

  async function api() {
    const server = await findLocalServer(home);
    if (!server) throw new Error(`The server is not running:\n${running.output()}`);
    return server.api;
  }

  let running = await launch("0");
  const { origin: url, port } = new URL(running.link);
  return {
    url,
    port: Number(port),
    home,
    /** The one-time link that the latest start printed. */
    get link() {
      return running.link;
    },
    get pid() {
      return running.pid;
    },
    output: () => running.output(),
    /** A client that is signed in as the command, which may call every route. */
    api,
    /** Runs another subcommand on the same data folder. */
    run: (...args: string[]) => runCommand(args, options),
    /** Hands over a path as a second `rubber-duck PATH` does, and gives the new link. */
    newLink: async (other = path) =>
      (await startCommand([...(other ? [other] : []), "--no-open", "--port", "0"], options).printed(LINK))[0],
    pairingCode: async () => (await (await api()).call(createPairingCode, {})).code,
    /** SIGKILL by default. Resolves when the process has gone. */
    kill: (signal?: NodeJS.Signals) => running.kill(signal),
    /** Kills it if it still runs, and starts it on the same port and data. */
    async restart() {
      await running.kill();
      running = await launch(port);
    },
    async stop() {
      await running.kill();
      scratch.remove();
    },
  };
}

/** A client that spends a one-time code and keeps the credential, as the Pad and the extension do. */
export function clientWith(url: string, firstProof: string) {
  let proof = firstProof;
  const remember = (credential: string) => {
    proof = credential;
  };
  return new ApiClient({ baseUrl: url, fetch, clock: systemClock, identity: { proof: async () => proof, remember } });
}

export function fragmentOf(link: string) {
  return Object.fromEntries(new URLSearchParams(new URL(link).hash.slice(1)));
}
