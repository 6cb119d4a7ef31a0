import { rm } from "node:fs/promises";
import { join } from "node:path";
import { buildCli } from "./build/cli.ts";
import { buildExtension, zipExtension } from "./build/extension.ts";
import { buildPad } from "./build/pad.ts";
import { copySpeechAssets } from "./build/speech.ts";
import { root, stampBuild } from "./checkout.mjs";

const dist = join(root, "dist");
const extension = join(dist, "extension");

async function step(name: string, work: () => Promise<void>): Promise<void> {
  const started = performance.now();
  await work();
  console.error(`  built ${name} in ${((performance.now() - started) / 1000).toFixed(1)} s`);
}

await rm(dist, { recursive: true, force: true });
await step("the command", () => buildCli(dist));
await step("the Pad", () => buildPad(join(dist, "pad")));
await step("the extension", () => buildExtension(extension));
// The extension must hold its own copy, so the Pad and `talk` use that one too and the package carries it once.
await step("the speech models", () => copySpeechAssets(join(extension, "speech")));
await step("the extension's zip", () => zipExtension(extension, join(dist, "rubber-duck-extension.zip")));
stampBuild();
