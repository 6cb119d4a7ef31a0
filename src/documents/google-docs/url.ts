export type GoogleDocsPage =
  | { readonly kind: "document"; readonly documentId: string; readonly tabId: string | undefined }
  /** A copy made by "Publish to the web", which the API cannot open. */
  | { readonly kind: "published" };

export const GOOGLE_DOCS_ORIGIN = "https://docs.google.com";

const DOCUMENT_PATH = /^(?:\/a\/[^/]+)?(?:\/u\/\d+)?\/document(?:\/u\/\d+)?\/d\/([\w-]+)(?:\/|$)/;

export function parseGoogleDocsUrl(url: URL): GoogleDocsPage | undefined {
  const documentId = url.origin === GOOGLE_DOCS_ORIGIN ? DOCUMENT_PATH.exec(url.pathname)?.[1] : undefined;
  if (!documentId) return undefined;
  if (documentId === "e") return { kind: "published" };
  return { kind: "document", documentId, tabId: url.searchParams.get("tab") ?? undefined };
}
