import type { Clock, NewId } from "../contracts/clock.ts";
import type { GuardedDocument } from "../documents/guarded-document.ts";
import type { Span } from "../documents/host.ts";
import type { SessionLog } from "./session-log.ts";

/** What every part of a session works with. */
export interface Workspace {
  readonly log: SessionLog;
  readonly document: GuardedDocument;
  readonly clock: Clock;
  readonly newId: NewId;
}

/** Puts the Duck's cursor on a span of the latest snapshot, where the host offers presence. */
export function showCursor({ document }: Workspace, { from, to }: Span): void {
  document.host.presence?.show({ from, to, text: document.latest?.text.slice(from, to) ?? "" });
}
