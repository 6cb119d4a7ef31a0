import { expect, it } from "vitest";
import { outlineOf } from "./outline.ts";

it("lists headings from the highest level there is, and none from a code fence", () => {
  expect(outlineOf("## One\n\n```\n# Not one\n```\n\n#### Two\n\n##\n")).toEqual([
    { from: 0, title: "One", depth: 0 },
    { from: 27, title: "Two", depth: 1 },
  ]);
});

it("leaves out the lowest level of a huge outline, so that it still reaches the end", () => {
  const titles = outlineOf(`# First\n${"## Day\n".repeat(600)}# Last\n`).map(({ title }) => title);
  expect(titles).toEqual(["First", "Last"]);
});
