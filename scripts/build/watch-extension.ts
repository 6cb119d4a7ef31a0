import { EXTENSION_FOLDER, SPEECH_FOLDER } from "../../src/cli/installation.ts";
import { buildExtension } from "./extension.ts";
import { copySpeechAssets } from "./speech.ts";

await copySpeechAssets(SPEECH_FOLDER);
await buildExtension(EXTENSION_FOLDER, { watch: true });
console.error(`Building into ${EXTENSION_FOLDER} on each change. An open panel will offer to reload.`);
