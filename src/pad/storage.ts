import type { SettingsStorage } from "../browser/settings.ts";
import { parseJson } from "../contracts/http.ts";

const SETTINGS_KEY = "rubber-duck.settings";

export type PadStorage = Pick<Storage, "getItem" | "setItem">;

/** Local storage, which tabs share. Where the browser blocks it or it is full, values last as long as the page. */
export function padStorage(): PadStorage {
  const unstored = new Map<string, string>();
  return {
    getItem(key) {
      try {
        return unstored.get(key) ?? localStorage.getItem(key);
      } catch {
        return null;
      }
    },
    setItem(key, value) {
      try {
        localStorage.setItem(key, value);
        unstored.delete(key);
      } catch {
        unstored.set(key, value);
      }
    },
  };
}

/** Left to throw, so that the panel can say that settings are not being kept. */
export const settingsStorage: SettingsStorage = {
  read: async () => parseJson(localStorage.getItem(SETTINGS_KEY) ?? ""),
  write: async (value) => localStorage.setItem(SETTINGS_KEY, JSON.stringify(value)),
};
