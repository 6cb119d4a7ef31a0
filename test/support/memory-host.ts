import { DuckError, refuse, succeed } from "../../src/contracts/errors.ts";
import { applySplices } from "../../src/contracts/splices.ts";
import type { Change, DocumentHost, Presence, Reading, SectionNote, WriteResult } from "../../src/documents/host.ts";
import { underHeadings } from "../../src/documents/outline.ts";

/** A document in memory: each line is a block, `#` makes a heading, and the section lies outside the text. */
export class MemoryHost implements DocumentHost {
  identity = { provider: "markdown" as const, id: "memory" };
  attempts = 3;
  presence?: Presence;
  text: string;
  /** `undefined` until the section is installed. */
  notes: SectionNote[] | undefined;
  readOnly = false;
  offline = false;
  writes = 0;
  /** Stands between a plan and its write, to let a colleague type or to lose a reply. */
  intercept: (write: () => WriteResult, change: Change) => WriteResult | Promise<WriteResult> = (write) => write();

  constructor(text = "") {
    this.text = text;
  }

  async revision() {
    if (this.offline) throw new DuckError("api_offline", "The document cannot be reached.");
    return this.#revision();
  }

  async read(): Promise<Reading> {
    const revision = await this.revision();
    const lines = [...this.text.matchAll(/^(#* ?)(.+)$/gm)].map(({ 0: text, 1: marks = "", 2: title = "", index }) => ({
      from: index,
      to: index + text.length,
      text,
      heading: marks.startsWith("#") ? { level: marks.trim().length, title } : undefined,
    }));
    const write = (change: Change) => async () => this.intercept(() => this.#write(revision, change), change);
    return {
      title: "Plan",
      revision,
      text: this.text,
      blocks: underHeadings(lines),
      section: this.notes ? { state: "present", notes: this.notes, complete: true } : { state: "absent" },
      readOnly: this.readOnly ? { code: "read_only", message: "This document is read-only." } : undefined,
      plan: (change) => (this.readOnly ? refuse("read_only", "This document is read-only.") : succeed(write(change))),
    };
  }

  #revision() {
    return JSON.stringify([this.writes, this.text, this.notes, this.readOnly]);
  }

  #write(revision: string, change: Change): WriteResult {
    if (revision !== this.#revision()) return "conflict";
    const notes = this.notes ?? [];
    if (change.kind === "edit_text") this.text = applySplices(this.text, change.splices);
    else if (change.kind === "add_note") this.notes = [...notes, change.note];
    else if (change.kind === "rewrite_note")
      this.notes = notes.toSpliced(change.index, 1, ...(change.note ? [change.note] : []));
    else this.notes = notes;
    this.writes++;
    return "written";
  }
}
