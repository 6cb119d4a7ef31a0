import { createStore } from "zustand/vanilla";
import type { ReadableStore } from "../browser/settings.ts";

export async function watchMicrophonePermission(): Promise<ReadableStore<PermissionState>> {
  const status = await navigator.permissions.query({ name: "microphone" });
  const store = createStore(() => status.state);
  status.addEventListener("change", () => store.setState(status.state));
  return store;
}
