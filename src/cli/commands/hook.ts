import type { Command } from "commander";
import { HOSTS } from "../../agents/hosts.ts";

/** Only its help: `main.ts` runs the hook itself. */
export function define(command: Command): void {
  command
    .argument("[host]", HOSTS.join(", "), "claude")
    .addHelpText(
      "after",
      "\nReads the host's JSON on standard input, prints the nudge or nothing, and always exits 0.",
    );
}
