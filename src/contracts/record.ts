import { z } from "zod";
import {
  documentIdentitySchema,
  type EventOf,
  editSchema,
  endReasonSchema,
  holdSchema,
  idSchema,
  inOrder,
  type SessionEvent,
  timeSchema,
  toolCallSchema,
  traceSchema,
  voiceKindSchema,
} from "./events.ts";
import { laneSchema } from "./lanes.ts";

const turnSchema = z.object({
  id: idSchema,
  speaker: z.enum(["user", "duck"]),
  text: z.string(),
  at: timeSchema,
});
export type Turn = z.infer<typeof turnSchema>;

const noteSchema = z.object({
  id: idSchema,
  lane: laneSchema,
  text: z.string(),
  done: z.boolean(),
  /** Once true, the Duck may no longer revise it. */
  editedByUser: z.boolean(),
  turnId: idSchema.optional(),
  /** Absent when the note is in the document. */
  hold: holdSchema.optional(),
});
export type Note = z.infer<typeof noteSchema>;

const proposalSchema = editSchema.extend({
  id: idSchema,
  reason: z.string(),
  status: z.enum(["pending", "applied", "dismissed", "undone"]),
  /** When its status last changed. */
  at: timeSchema,
  turnId: idSchema.optional(),
  /** What Undo needs, once applied. */
  traces: z.array(traceSchema).optional(),
});
export type Proposal = z.infer<typeof proposalSchema>;

export const sessionRecordSchema = z.object({
  format: z.literal(1).default(1),
  id: idSchema,
  /** `null` only while the `started` event has not arrived. */
  document: documentIdentitySchema.nullable(),
  voice: voiceKindSchema.default("listener"),
  timings: z.object({ startedAt: timeSchema, updatedAt: timeSchema, endedAt: timeSchema.nullable() }),
  endReason: endReasonSchema.nullable().default(null),
  privateNotes: z.boolean().default(false),
  transcript: z.array(turnSchema),
  notes: z.array(noteSchema).default([]),
  proposals: z.array(proposalSchema),
  toolAudit: z.array(toolCallSchema.extend({ at: timeSchema })),
  summary: z.string(),
  /** An estimate, from the usage that OpenAI reported. */
  costUsd: z.number().default(0),
});
export type SessionRecord = z.infer<typeof sessionRecordSchema>;

export function foldEvents(id: string, events: readonly SessionEvent[]): SessionRecord {
  return inOrder(events).reduce(applyEvent, {
    format: 1,
    id,
    document: null,
    voice: "listener",
    timings: { startedAt: 0, updatedAt: 0, endedAt: null },
    endReason: null,
    privateNotes: false,
    transcript: [],
    notes: [],
    proposals: [],
    toolAudit: [],
    summary: "",
    costUsd: 0,
  });
}

/** Parts that the event leaves alone keep their identity, so views can skip them. */
export function applyEvent(record: SessionRecord, event: SessionEvent): SessionRecord {
  if (event.offRecord) return record;
  const timings = { ...record.timings, startedAt: record.timings.startedAt || event.at, updatedAt: event.at };
  return { ...record, timings, ...changes({ ...record, timings }, event) };
}

function changes(record: SessionRecord, event: SessionEvent): Partial<SessionRecord> {
  const { notes, proposals, timings } = record;
  switch (event.type) {
    case "started":
      return { document: event.document, voice: event.voice };
    case "resumed":
      return { voice: event.voice, endReason: null, timings: { ...timings, endedAt: null } };
    case "voice_changed":
      return { voice: event.voice };
    case "privacy_changed":
      return { privateNotes: event.privateNotes };
    case "heard":
    case "said":
      return { transcript: withTurn(record.transcript, event) };
    case "note":
    case "note_held":
      return { notes: withNote(notes, event) };
    case "note_revised": {
      const { lane, text, done } = event;
      return { notes: patch(notes, event.noteId, { lane, text, done, editedByUser: event.by === "user" }) };
    }
    case "note_removed":
      return { notes: notes.filter(({ id }) => id !== event.noteId) };
    case "proposal": {
      const { proposalId: id, before, after, heading, reason, at, turnId } = event;
      return { proposals: [...proposals, { id, before, after, heading, reason, at, turnId, status: "pending" }] };
    }
    case "proposal_adjusted":
      return { proposals: patch(proposals, event.proposalId, { after: event.after }) };
    case "applied":
      return {
        proposals: patch(proposals, event.proposalId, { status: "applied", at: event.at, traces: event.traces }),
      };
    case "dismissed":
    case "undone":
      return { proposals: patch(proposals, event.proposalId, { status: event.type, at: event.at }) };
    case "tool": {
      const { name, input, ms, problem, at } = event;
      return { toolAudit: [...record.toolAudit, { name, input, ms, problem, at }] };
    }
    case "usage":
      return { costUsd: record.costUsd + event.usd };
    case "ended":
      return { summary: event.summary, endReason: event.reason, timings: { ...timings, endedAt: event.at } };
    default:
      return {};
  }
}

/** A transcript can arrive after the reply to it, so turns stand in the order they were spoken. */
function withTurn(transcript: readonly Turn[], event: EventOf<"heard" | "said">): Turn[] {
  const speaker = event.type === "heard" ? "user" : "duck";
  const place = transcript.findLastIndex(({ at }) => at <= event.spokenAt) + 1;
  return transcript.toSpliced(place, 0, { id: event.turnId, speaker, text: event.text, at: event.spokenAt });
}

function withNote(notes: readonly Note[], event: EventOf<"note" | "note_held">): Note[] {
  const { noteId: id, lane, text, turnId } = event;
  const hold = event.type === "note_held" ? event.hold : undefined;
  if (notes.some((note) => note.id === id)) return patch(notes, id, { lane, text, hold });
  return [...notes, { id, lane, text, done: false, editedByUser: false, turnId, hold }];
}

function patch<Item extends { id: string }>(items: readonly Item[], id: string, change: Partial<Item>): Item[] {
  return items.map((item) => (item.id === id ? { ...item, ...change } : item));
}
