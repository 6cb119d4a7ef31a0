import { expect, it } from "vitest";
import { MemoryHost } from "../../../test/support/memory-host.ts";
import { surroundingsOf } from "./surroundings.ts";

const around = async (text: string, anchor: string) => surroundingsOf(await new MemoryHost(text).read(), anchor);

it("quotes the rest of the paragraph, and none of its neighbours", async () => {
  expect(await around("Before.\nA cheap way.\nAfter.", "cheap")).toEqual({ left: "A ", right: " way." });
  expect(await around("Before.\ncheap\nAfter.", "cheap")).toEqual({ left: "", right: "" });
});

it("cuts a long paragraph between words", async () => {
  const { left, right } = await around(`${"pelican ".repeat(50)}cheap${" heronry".repeat(50)}`, "cheap");
  expect([left, right]).toEqual([`…${"pelican ".repeat(8)}`, `${" heronry".repeat(8)}…`]);
});

it.each(["A fair way.", "Cheap is cheap, and cheap."])("guesses no place in %j", async (text) => {
  expect(await around(text, "cheap")).toBeUndefined();
});
