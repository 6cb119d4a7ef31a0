import type { Command } from "commander";
import { DuckError } from "../../contracts/errors.ts";
import { type Environment, ensureDataFolder, loadEnvironment } from "../environment.ts";
import { commandLine } from "../installation.ts";
import { readSecret } from "../key/read-secret.ts";
import { saveSetting } from "../key/settings-file.ts";
import { findLocalServer } from "../local-server.ts";

const NAME = "OPENAI_API_KEY";
/** The key alone, or the whole line of a `.env` file. */
const PASTED_KEY = /^(?:(?:export )?OPENAI_API_KEY=)?(?<quote>["']?)(?<key>[\w.:+/=-]{6,1000})\k<quote>$/;

export function define(command: Command): void {
  command
    .option("--remove", "forget the saved key")
    .addHelpText("after", "\nIt asks for the key and does not show it. A key can also be piped in.")
    // The parser's own complaint would repeat a key that was given as an argument.
    .allowExcessArguments()
    .allowUnknownOption()
    .action(async ({ remove }: { remove?: boolean }) => {
      if (command.args.length > 0) {
        const message = `Nothing was saved: a key on the command line stays in your shell's history. Run \`${commandLine("key")}\` and paste it when asked, or add --remove to forget it.`;
        throw new DuckError("key_as_argument", message);
      }
      const environment = loadEnvironment();
      const changed = remove ? forget(environment) : await save(environment);
      if (changed && (await findLocalServer(environment.dataFolder))) {
        console.log("Rubber Duck is running with its old settings. Stop it with Ctrl+C and start it again.");
      }
    });
}

async function save({ dataFolder, settingsFile }: Environment): Promise<boolean> {
  const pasted = (await readSecret("Paste your OpenAI key (it will not be shown): ")).trim();
  const key = PASTED_KEY.exec(pasted)?.groups?.key;
  if (!key) {
    const fault = pasted ? "That is not a key, which is one word such as sk-…" : "No key was given";
    throw new DuckError("bad_key", `${fault}, so nothing was saved. Run \`${commandLine("key")}\` to try again.`);
  }
  ensureDataFolder(dataFolder);
  saveSetting(settingsFile, NAME, key);
  console.log(`Saved in ${settingsFile}, which only you can read. \`${commandLine("doctor")}\` checks that it works.`);
  if (loadEnvironment().settings[NAME] !== key) {
    console.log(`${NAME} is set in your environment too, and that wins. Unset it to use the saved key.`);
  }
  return true;
}

function forget({ settingsFile }: Environment): boolean {
  const wasSaved = saveSetting(settingsFile, NAME, undefined);
  console.log(wasSaved ? `Removed the key from ${settingsFile}.` : `No key was saved in ${settingsFile}.`);
  if (loadEnvironment().settings[NAME]) {
    console.log(`${NAME} is still set in your environment or in the checkout's .env. Remove it there too.`);
  }
  return wasSaved;
}
