import { expect, it } from "vitest";
import { parseGoogleDocsUrl } from "./url.ts";

const parse = (path, origin = "https://docs.google.com") => parseGoogleDocsUrl(new URL(path, origin));
const PREFIXES = ["/document", "/document/u/1", "/a/example.com/document"];

it.each(PREFIXES)("finds the document under %s", (prefix) => {
  for (const rest of [
    "",
    "/",
    "/edit",
    "/view",
    "/preview",
    "/mobilebasic",
    "/pub",
    "/edit#heading=h.1",
    "?rtpof=true",
  ]) {
    expect(parse(`${prefix}/d/1a-B_c${rest}`)).toEqual({ kind: "document", documentId: "1a-B_c" });
  }
  expect(parse(`${prefix}/d/e1/edit?tab=t.4n`)).toEqual({ kind: "document", documentId: "e1", tabId: "t.4n" });
  expect(parse(`${prefix}/d/e/2PACX-1v/pub`)).toEqual({ kind: "published" });
});

it("finds none anywhere else", () => {
  for (const path of ["/document/u/0/", "/spreadsheets/d/abc/edit", "/document/d/", "/document/d/a%2Fb"]) {
    expect(parse(path)).toBeUndefined();
  }
  for (const origin of ["http://docs.google.com", "https://docs.google.com.example.com"]) {
    expect(parse("/document/d/abc/edit", origin)).toBeUndefined();
  }
});
