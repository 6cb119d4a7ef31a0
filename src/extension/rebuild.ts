import { z } from "zod";
import { createStore } from "zustand/vanilla";
import type { ReadableStore } from "../browser/settings.ts";
import { type Network, sendJson } from "../contracts/http.ts";

const CHECK_MS = 3_000;
const manifestSchema = z.object({ version_name: z.string() });

/** Whether the files on disk are no longer the ones that the browser loaded, so that old and new code would mix. */
export function watchForRebuild(network: Network): ReadableStore<boolean> {
  const rebuilt = createStore(() => false);
  async function check(): Promise<void> {
    const url = chrome.runtime.getURL("manifest.json");
    const reply = await sendJson(network, { method: "GET", url }).catch(() => undefined);
    const onDisk = manifestSchema.safeParse(reply?.body).data?.version_name;
    // There is no manifest in the middle of a build, and reloading then would unload the extension.
    rebuilt.setState(onDisk !== undefined && onDisk !== chrome.runtime.getManifest().version_name);
    network.clock.after(CHECK_MS, () => void check());
  }
  void check();
  return rebuilt;
}
