import { documentOf, heading, paragraph } from "../fakes/google-docs/build.ts";
import { openDesk } from "../fakes/google-docs/desk.ts";
import { units } from "../fakes/google-docs/inspect.ts";
import type { HostHarness } from "./host-suite/harness.ts";

export async function googleDocsHarness(): Promise<HostHarness> {
  const desk = await openDesk();
  return {
    async create(paragraphs, { readOnly = false } = {}) {
      const content = paragraphs.map(({ text, level }) => (level ? heading(level, text) : paragraph(text)));
      const json = documentOf(...(content.length > 0 ? content : [paragraph()]));
      const { document, newHost, colleague } = desk.open(json, { shared: readOnly ? "view" : "edit" });
      // Nothing here reads the log, and a soak would fill the memory with it.
      desk.docs.calls.length = 0;
      return {
        host: newHost,
        typeAfter: async (word, text) => void colleague.typeAfter(word, text),
        stored: async () => units(document).join("\n"),
      };
    },
    close: desk.close,
  };
}
