import type { SessionEvent } from "../../contracts/events.ts";
import { foldEvents, type SessionRecord } from "../../contracts/record.ts";

/**
 * A session's record, from its events and from the record sent at End, either of which may hold what the other lacks.
 * The one sent at End leads, unless the session was resumed since.
 */
export function completeRecord(id: string, events: readonly SessionEvent[], ending?: SessionRecord): SessionRecord {
  const folded = foldEvents(id, events);
  if (!ending) return folded;
  const { startedAt, updatedAt, endedAt } = ending.timings;
  const resumed = events.some(({ type, at }) => type === "resumed" && at >= (endedAt ?? updatedAt));
  const [leading, other] = resumed ? [folded, ending] : [ending, folded];
  const removed = new Set(events.flatMap((event) => (event.type === "note_removed" ? [event.noteId] : [])));
  return {
    ...leading,
    document: leading.document ?? other.document,
    summary: leading.summary || other.summary,
    timings: {
      startedAt: Math.min(startedAt, folded.timings.startedAt || startedAt),
      updatedAt: Math.max(updatedAt, folded.timings.updatedAt),
      endedAt: resumed ? folded.timings.endedAt : (endedAt ?? updatedAt),
    },
    transcript: union(leading.transcript, other.transcript).sort((a, b) => a.at - b.at),
    notes: union(leading.notes, other.notes).filter((note) => !removed.has(note.id)),
    proposals: union(leading.proposals, other.proposals),
    toolAudit: leading.toolAudit.length >= other.toolAudit.length ? leading.toolAudit : other.toolAudit,
    costUsd: Math.max(leading.costUsd, other.costUsd),
  };
}

function union<Item extends { readonly id: string }>(leading: readonly Item[], other: readonly Item[]): Item[] {
  const ids = new Set(leading.map(({ id }) => id));
  return [...leading, ...other.filter(({ id }) => !ids.has(id))];
}
