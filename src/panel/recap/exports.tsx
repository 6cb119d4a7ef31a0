import { type ReactNode, useState } from "react";
import { recapAsMarkdown } from "../../contracts/recap.ts";
import type { SessionRecord } from "../../contracts/record.ts";
import { Button } from "../parts/button.tsx";

/** Long enough for any browser to have begun the download. */
const KEEP_URL_MS = 60_000;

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

function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}
