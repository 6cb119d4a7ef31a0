import { expect, it } from "vitest";
import type { EventDraft } from "./events.ts";
import { recapAsMarkdown } from "./recap.ts";
import { foldEvents } from "./record.ts";

const recordOf = (...drafts: EventDraft[]) =>
  foldEvents(
    "s",
    drafts.map((draft, seq) => ({ ...draft, id: `e${seq}`, seq, at: Date.UTC(2026, 0, 2, 9, seq) })),
  );

it("exports the notes and edits that stand at the end, as text and never as markup", () => {
  const record = recordOf(
    { type: "started", voice: "listener", document: { provider: "markdown", id: "/plan.md", title: "plan.md" } },
    { type: "note", noteId: "a", lane: "decisions", text: "# <img src=x> [a](b) \u001B*now*" },
    { type: "note", noteId: "b", lane: "ideas", text: "Scratched" },
    { type: "note_removed", noteId: "b" },
    { type: "note_held", noteId: "c", lane: "ideas", text: "Offered", hold: { reason: "suggested", message: "" } },
    { type: "proposal", proposalId: "p", before: "cheap", after: "basic", heading: "", reason: "" },
    { type: "applied", proposalId: "p", traces: [] },
    { type: "proposal", proposalId: "q", before: "March", after: "May", heading: "", reason: "" },
  );
  expect(recapAsMarkdown(record)).toBe(String.raw`# Recap: plan.md

2026-01-02 09:00 UTC

1 decision and 1 applied edit.

## Decisions

- \# &lt;img src=x> \[a\](b) \*now\*

## Applied Edits

- “cheap” → “basic”
`);
});
