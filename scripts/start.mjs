import { ensureBuilt, ensureInstalled, requireNode } from "./checkout.mjs";

requireNode();
ensureInstalled();
ensureBuilt();

// npm runs scripts in the checkout, but the user's paths are relative to where they typed the command.
process.chdir(process.env.INIT_CWD ?? process.cwd());
await import("../dist/cli.js");
