import { afterAll, expect, it } from "vitest";
import { startHtmlDocs } from "../../../test/fakes/html-docs.ts";
import { FaultyNetwork } from "../../../test/support/host-suite/network.ts";
import { documentIdOfShare, isService } from "./discovery.ts";
import { parseHtmlDocsUrl } from "./url.ts";

const documentId = "3f2b8c1e-9a4d-4e7f-8b6a-0c5d1e2f3a4b";
const SITE = "https://www.html-docs.com";

it.each([
  [`${SITE}/d/${documentId}?token=abc123`, { kind: "document", documentId, token: "abc123" }],
  [`https://html-docs.com/documents/${documentId.toUpperCase()}/edit`, { kind: "document", documentId }],
  [`http://localhost:3000/d/${documentId}?token=a%0Ab`, { kind: "document", documentId }],
  [`${SITE}/s/Xy9_k2?present=1`, { kind: "clean_share", token: "Xy9_k2" }],
  [`${SITE}/site/${documentId}`, { kind: "published" }],
])("recognises %s", (url, page) => expect(parseHtmlDocsUrl(new URL(url))).toEqual(page));

it.each([
  ...["api/og", "courses", "v"].map((path) => `${SITE}/${path}/${documentId}`),
  ...[`${SITE}.example.org`, `${SITE}@example.org`, `${SITE}:8443`, "https://evil-html-docs.com"]
    .concat("http://www.html-docs.com", "http://localhost:3001")
    .map((origin) => `${origin}/d/${documentId}`),
  `${SITE}/d/${documentId}0`,
  `${SITE}/dashboard?doc=${documentId}`,
  `${SITE}/s/`,
])("takes %s for no document", (url) => expect(parseHtmlDocsUrl(new URL(url))).toBeUndefined());

const service = await startHtmlDocs();
afterAll(service.close);

it("finds a clean link's document in its page, ahead of any that the text mentions", async () => {
  const { id, token } = service.add(`<p><img src="/api/og/${documentId}"></p>`);
  expect(await documentIdOfShare(new FaultyNetwork(), service.origin, token)).toBe(id);
  await expect(documentIdOfShare(new FaultyNetwork(), service.origin, "gone")).rejects.toThrow("withdrawn");
});

it("knows the service by its answer to a request without a credential", async () => {
  const ask = () => isService(new FaultyNetwork(), service.origin, new AbortController().signal);
  expect(await ask()).toBe(true);
  service.intercept = () => [404, { error: "Not found" }];
  expect(await ask()).toBe(false);
  service.intercept = () => [401, "Log in"];
  expect(await ask()).toBe(false);
});
