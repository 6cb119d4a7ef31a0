import { expect, it } from "vitest";
import { type Connection, NOT_CONNECTED, saveState, settled } from "./save-state.ts";

const problem = { code: "disk_full", message: "The disk is full." };
const typed: Connection = { ...NOT_CONNECTED, loaded: true, link: "online", status: { state: "saved" }, unsaved: true };

it("counts typing as saved once the server says so and nothing is on its way", () => {
  expect([saveState(typed).state, settled(typed).unsaved]).toEqual(["saved", false]);
});

it.each<[string, Partial<Connection>]>([
  ["saving", { inFlight: true }],
  ["saving", { status: { state: "saving" } }],
  ["offline", { link: "offline" }],
  ["opening", { status: undefined }],
  ["failed", { status: { state: "failed", problem } }],
  ["deleted", { status: { state: "deleted", problem }, inFlight: true }],
  ["refused", { refusal: problem }],
])("shows %s, and keeps the typing unsaved, with %j", (state, change) => {
  const connection = { ...typed, ...change };
  expect([saveState(connection).state, settled(connection).unsaved]).toEqual([state, true]);
});
