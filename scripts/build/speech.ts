import { copyFile, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { SPEECH_FILES } from "../../src/voice/on-device/models/files.ts";
import { root } from "../checkout.mjs";

const MOONSHINE = "node_modules/@moonshine-ai/moonshine-js";
const RUNTIME = [SPEECH_FILES.runtime, SPEECH_FILES.runtimeGlue, SPEECH_FILES.runtimeBinary];

/** Each file of the speech folder, and where it comes from. */
const COPIES: Readonly<Record<string, string>> = {
  ...Object.fromEntries(RUNTIME.map((file) => [file, `node_modules/onnxruntime-web/dist/${file}`])),
  [SPEECH_FILES.detector]: "node_modules/@ricky0123/vad-web/dist/silero_vad_v6.onnx",
  [SPEECH_FILES.encoder]: `${MOONSHINE}/dist/model/tiny/quantized/encoder_model.onnx`,
  [SPEECH_FILES.decoder]: `${MOONSHINE}/dist/model/tiny/quantized/decoder_model_merged.onnx`,
  "LICENSE-moonshine.txt": `${MOONSHINE}/LICENSE`,
  "LICENSE-llama-tokenizer.txt": "node_modules/llama-tokenizer-js/LICENSE.md",
  "LICENSE-comlink.txt": "node_modules/comlink/LICENSE",
  // These two packages carry no licence file.
  "LICENSE-silero-and-onnxruntime.txt": "scripts/build/speech-notices.txt",
};

/** The models, their runtime, and the worker and worklet that the Pad and the side panel both load from here. */
export async function copySpeechAssets(outDir: string): Promise<void> {
  await mkdir(outDir, { recursive: true });
  await Promise.all(Object.entries(COPIES).map(([file, source]) => copyFile(join(root, source), join(outDir, file))));
  await build({
    entryPoints: [SPEECH_FILES.worker, SPEECH_FILES.worklet].map((file) =>
      join(root, "src/browser/audio", file.replace(/\.js$/, ".ts")),
    ),
    outdir: outDir,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2023",
    logLevel: "warning",
  });
}
