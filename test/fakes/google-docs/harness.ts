import type { HostHarness } from "../../support/host-suite/harness.ts";
import { documentOf, heading, paragraph } from "./build.ts";
import { openDesk } from "./desk.ts";
import { units } from "./inspect.ts";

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
