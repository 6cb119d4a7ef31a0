#!/usr/bin/env node
import { runHook } from "../agents/hook.ts";

const args = process.argv.slice(2);

// The hook runs before every prompt of a coding agent, so it skips the argument parser and all it would load.
if (args[0] === "hook" && !args.includes("--help")) runHook(args[1]);
else void import("./program.ts").then(({ runProgram }) => runProgram(args));
