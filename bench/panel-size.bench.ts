import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { root } from "../scripts/checkout.mjs";
import type { Benchmark } from "./measure.ts";

/** A built page, its style sheets, its scripts and whatever those import statically. */
async function gzippedKilobytes(folder: string, page: string): Promise<number> {
  const html = readFileSync(join(folder, page), "utf8");
  const linked = [...html.matchAll(/(?:src|href)="\/([^"]+\.(?:js|css))"/g)].map(([, path]) => path);
  const { metafile } = await build({
    absWorkingDir: folder,
    entryPoints: linked,
    bundle: true,
    format: "esm",
    outdir: "unused",
    write: false,
    metafile: true,
    logLevel: "error",
  });
  const files = new Set(linked);
  for (const file of files) {
    for (const { path, kind } of metafile.inputs[file].imports) if (kind === "import-statement") files.add(path);
  }
  return [page, ...files].reduce((sum, file) => sum + gzipSync(readFileSync(join(folder, file))).length, 0) / 1000;
}

const benchmark: Benchmark = async () => {
  const row = { unit: "KB", target: { atMost: 300 } };
  return [
    {
      ...row,
      what: "What the side panel loads before Start, gzipped",
      measured: await gzippedKilobytes(join(root, "dist/extension"), "sidepanel.html"),
    },
    {
      ...row,
      what: "The same for the Pad, with its editor",
      measured: await gzippedKilobytes(join(root, "dist/pad"), "index.html"),
    },
  ];
};

export default benchmark;
