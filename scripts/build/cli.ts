import { chmod } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "../checkout.mjs";

// Bundled CommonJS packages still call `require` for Node's own modules.
const REQUIRE_SHIM = "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);";

export async function buildCli(outdir: string): Promise<void> {
  await build({
    entryPoints: { cli: join(root, "src/cli/main.ts") },
    outdir,
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    platform: "node",
    format: "esm",
    target: "node20.19",
    external: ["libsql", "pg-native"],
    banner: { js: REQUIRE_SHIM },
    logLevel: "warning",
  });
  await chmod(join(outdir, "cli.js"), 0o755);
}
