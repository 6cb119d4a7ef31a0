#!/usr/bin/env node
const args = process.argv.slice(2);

// The hook runs before every prompt of a coding agent, so it skips the argument parser and all it would load.
if (args[0] === "hook" && !args.includes("--help")) {
  const { runHook } = await import("../agents/hook.ts");
  runHook(args[1]);
} else {
  const { runProgram } = await import("./program.ts");
  await runProgram(args);
}

export {};
