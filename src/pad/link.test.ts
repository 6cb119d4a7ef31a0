import { expect, it } from "vitest";
import { baseName, parseFragment, toFragment } from "./link.ts";

it.each(["/notes/plan.md", "/a b/c&d=#e+f%2F?.md", "C:\\Users\\me\\計画 🦆.md"])("carries the path %s", (file) => {
  const { hash } = new URL(`http://127.0.0.1/${toFragment({ file, folder: "/notes" })}`);
  expect(parseFragment(hash)).toEqual({ code: undefined, place: { file, folder: "/notes" } });
});

it("leaves the code out of the address that it writes", () => {
  const { code, place } = parseFragment("#code=s3cret&file=%2Fplan.md");
  expect([code, toFragment(place)]).toEqual(["s3cret", "#file=/plan.md"]);
});

it("takes an empty or foreign fragment for no place", () => {
  expect(["", "#", "#file=", "#%E0%A4%A"].map((hash) => toFragment(parseFragment(hash).place))).toEqual([
    "",
    "",
    "",
    "",
  ]);
});

it("names a file or folder on any system", () => {
  expect(["/a/b.md", "C:\\a\\b.md", "/a/notes/", "/"].map(baseName)).toEqual(["b.md", "b.md", "notes", "/"]);
});
