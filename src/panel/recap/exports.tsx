import { type ReactNode, useState } from "react";
import { download } from "../../browser/download.ts";
import { recapAsMarkdown } from "../../contracts/recap.ts";
import type { SessionRecord } from "../../contracts/record.ts";
import { Button } from "../parts/button.tsx";

export function Exports({ record }: { readonly record: SessionRecord }): ReactNode {
  const [message, setMessage] = useState("");
  const day = new Date(record.timings.startedAt).toISOString().slice(0, 10);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(recapAsMarkdown(record));
      setMessage("Copied as Markdown.");
    } catch {
      setMessage("The browser would not let this page copy. Download the Markdown instead.");
    }
  }

  const saveRecap = (): void => download(`recap-${day}.md`, "text/markdown", recapAsMarkdown(record));
  const saveRecord = (): void =>
    download(`session-${day}.json`, "application/json", `${JSON.stringify(record, null, 2)}\n`);
  return (
    <div className="exports">
      <div className="actions">
        <Button small icon="copy" aria-label="Copy as Markdown" onPress={copy}>
          Copy
        </Button>
        <Button small icon="download" aria-label="Download Markdown" onPress={saveRecap}>
          Markdown
        </Button>
        <Button small icon="download" aria-label="Download JSON" title="The full record" onPress={saveRecord}>
          JSON
        </Button>
      </div>
      <p className="hint" role="status">
        {message}
      </p>
    </div>
  );
}
