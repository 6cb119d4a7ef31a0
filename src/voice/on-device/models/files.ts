/** What the build puts in the speech folder. The names are fixed, since an extension cannot reload hashed ones. */
export const SPEECH_FILES = {
  runtime: "ort.wasm.min.mjs",
  runtimeGlue: "ort-wasm-simd-threaded.mjs",
  runtimeBinary: "ort-wasm-simd-threaded.wasm",
  detector: "silero-vad.onnx",
  encoder: "moonshine-encoder.onnx",
  decoder: "moonshine-decoder.onnx",
  worker: "speech-worker.js",
  worklet: "capture-worklet.js",
} as const;
