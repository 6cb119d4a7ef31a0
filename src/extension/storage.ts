import type { z } from "zod";

/** One stored value, which every page of the extension shares. */
export interface Slot<T> {
  /** `undefined` when there is none, or it is not valid. */
  read(): Promise<T | undefined>;
  write(value: T | undefined): Promise<void>;
  onChange(listener: () => void): void;
}

/** `session` is kept in memory, and goes when the browser closes. */
export function slot<T>(areaName: "local" | "session", key: string, schema: z.ZodType<T>): Slot<T> {
  const area = chrome.storage[areaName];
  return {
    read: async () => schema.safeParse((await area.get(key))[key]).data,
    write: (value) => (value === undefined ? area.remove(key) : area.set({ [key]: value })),
    onChange(listener) {
      area.onChanged.addListener((changes) => {
        if (key in changes) listener();
      });
    },
  };
}
