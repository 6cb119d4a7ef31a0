// Builds the command alone, which is all that the team server's image needs.
import { join } from "node:path";
import { buildCli } from "./build/cli.ts";
import { root } from "./checkout.mjs";

await buildCli(join(root, "dist"));
