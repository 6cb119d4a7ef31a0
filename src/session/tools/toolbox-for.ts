import type { ContextProvider } from "../../documents/context-provider.ts";
import type { Notes } from "../notes.ts";
import type { Proposals } from "../proposals.ts";
import type { Voice } from "../voice.ts";
import type { Workspace } from "../workspace.ts";
import { appendSessionNoteTool } from "./append-session-note.ts";
import { deepThinkTool } from "./deep-think.ts";
import { pointAtTool } from "./point-at.ts";
import { proposeDocumentEditTool } from "./propose-document-edit.ts";
import { readDocumentTool } from "./read-document.ts";
import { reviewDocumentTool } from "./review-document.ts";
import { reviseSessionNoteTool } from "./revise-session-note.ts";
import { searchContextTool } from "./search-context.ts";
import type { Toolbox } from "./tool.ts";
import { createToolbox } from "./toolbox.ts";

interface Parts {
  readonly notes: Notes;
  readonly proposals: Proposals;
  readonly neighbours: () => readonly ContextProvider[];
}

/** Every voice gets the same tools, and one with a model of its own gets two more. */
export function toolboxFactory(workspace: Workspace, parts: Parts): (voice: Voice, signal: AbortSignal) => Toolbox {
  const shared = {
    read_document: readDocumentTool(workspace),
    search_context: searchContextTool(workspace, parts.neighbours),
    append_session_note: appendSessionNoteTool(parts.notes),
    revise_session_note: reviseSessionNoteTool(parts.notes),
    propose_document_edit: proposeDocumentEditTool(parts.proposals),
    point_at: pointAtTool(workspace),
  };
  return ({ thinker }, signal) =>
    createToolbox(workspace, {
      ...shared,
      ...(thinker && {
        deep_think: deepThinkTool(workspace, parts.notes, thinker, signal),
        review_document: reviewDocumentTool(workspace, thinker, signal),
      }),
    });
}
