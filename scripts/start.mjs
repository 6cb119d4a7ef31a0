import { ensureBuilt, ensureInstalled, requireNode } from "./checkout.mjs";

requireNode();
ensureInstalled();
ensureBuilt();

// npm runs scripts in the checkout, but the user's paths are relative to where they typed the command.
process.chdir(process.env.INIT_CWD ?? process.cwd());

// A signal to npm ends only the shell between us, which would leave the server holding its port.
const parent = process.ppid;
const watch = setInterval(() => {
  if (process.ppid === parent) return;
  clearInterval(watch);
  process.kill(process.pid, "SIGTERM");
}, 500).unref();

await import(new URL("../dist/cli.js", import.meta.url).href);
