import { googleDocsHarness } from "./google-docs-harness.ts";
import { htmlDocsHarness } from "./html-docs-harness.ts";
import { markdownHarness } from "./markdown-harness.ts";

export const PROVIDERS = { Markdown: markdownHarness, "Google Docs": googleDocsHarness, "HTML Docs": htmlDocsHarness };
