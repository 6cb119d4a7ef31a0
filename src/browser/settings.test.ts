import { expect, it } from "vitest";
import { createSettings } from "./settings.ts";

function storageOf(value?: unknown) {
  const storage = {
    value,
    read: async () => storage.value,
    async write(written: unknown) {
      storage.value = JSON.parse(JSON.stringify(written));
    },
  };
  return storage;
}

async function loaded(storage: Parameters<typeof createSettings>[0]) {
  const settings = createSettings(storage);
  await settings.load();
  return settings;
}

it.each([undefined, null, "text", 7, []])("starts from the defaults when %j is stored", async (stored) => {
  const { store } = await loaded(storageOf(stored));
  expect(store.getState()).toMatchObject({ turnTaking: "conversation", endOfTurnMs: 1_200, keepSessions: true });
});

it("replaces only the values that are not valid", async () => {
  const stored = { keepSessions: false, turnTaking: "shouting", endOfTurnMs: 1e9, costCapUsd: -1, language: "fr" };
  const settings = (await loaded(storageOf(stored))).store.getState();
  expect(settings).toMatchObject({
    keepSessions: false,
    turnTaking: "conversation",
    endOfTurnMs: 1_200,
    language: "fr",
  });
  expect(settings.costCapUsd).toBeUndefined();
});

it("remembers a value, and its removal", async () => {
  const storage = storageOf();
  const settings = await loaded(storage);
  await settings.change({ microphoneId: "usb", costCapUsd: 2 });
  await settings.change({ costCapUsd: undefined });
  const { microphoneId, costCapUsd } = (await loaded(storage)).store.getState();
  expect([microphoneId, costCapUsd]).toEqual(["usb", undefined]);
});

it("keeps a change made before the stored settings had loaded, and those too", async () => {
  const settings = createSettings(storageOf({ keepSessions: false, theme: "light" }));
  await Promise.all([settings.load(), settings.change({ theme: "dark" })]);
  expect(settings.store.getState()).toMatchObject({ keepSessions: false, theme: "dark" });
});

it("does not undo another tab's change", async () => {
  const storage = storageOf();
  const [one, other] = [await loaded(storage), await loaded(storage)];
  await one.change({ keepSessions: false });
  await other.change({ theme: "dark" });
  expect(storage.value).toMatchObject({ keepSessions: false, theme: "dark" });
});

it("applies a change that cannot be stored, says so, and stores it when it can", async () => {
  const storage = storageOf();
  const { write } = storage;
  const settings = await loaded(storage);
  storage.write = () => Promise.reject(new Error("Full"));
  await settings.change({ privateNotes: true });
  expect(settings.store.getState()).toMatchObject({ privateNotes: true, problem: { code: "settings_not_saved" } });
  storage.write = write;
  await settings.load();
  expect(settings.store.getState().problem).toBeUndefined();
  expect(storage.value).toMatchObject({ privateNotes: true });
});
