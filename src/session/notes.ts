import pLimit from "p-limit";
import { DONE, type Outcome, type Refusal, refuse, succeed } from "../contracts/errors.ts";
import type { Hold } from "../contracts/events.ts";
import type { Lane } from "../contracts/lanes.ts";
import type { Note } from "../contracts/record.ts";
import { writeBarrier } from "../documents/guarded-writer.ts";
import type { SectionNote, Snapshot } from "../documents/host.ts";
import { duplicateNote } from "../documents/intents.ts";
import { isDuplicate, notesOf, noteText } from "../documents/note-text.ts";
import { sectionSpan } from "../documents/spans.ts";
import type { Origin } from "./session-log.ts";
import type { BoardNote } from "./state.ts";
import { showCursor, type Workspace } from "./workspace.ts";

const PRIVATE: Hold = { reason: "private", message: "Private until you publish it." };
const SUGGESTED: Hold = { reason: "suggested", message: "Suggested by the Duck." };

type Draft = Pick<Note, "id" | "lane" | "text" | "done" | "turnId">;

/** Why a document cannot take notes, if that is so. */
export function noteBarrier(snapshot: Snapshot): Refusal | undefined {
  const { section } = snapshot;
  return writeBarrier(snapshot) ?? (section.state === "unsupported" ? { ok: false, ...section.problem } : undefined);
}

/** The session's notes. One that cannot be written is held, never dropped. */
export class Notes {
  readonly #workspace: Workspace;
  /** A model's calls overlap, and each must see the notes that the ones before it filed. */
  readonly #inTurn = pLimit(1);

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  file(lane: Lane, spoken: string, { turnId, isPrivate }: Origin): Promise<Outcome<Note>> {
    const wasPrivate = isPrivate || this.#workspace.log.state.controls.privateNotes;
    return this.#inTurn(() => this.#file(lane, spoken, turnId, wasPrivate));
  }

  async #file(lane: Lane, spoken: string, turnId: string | undefined, wasPrivate: boolean): Promise<Outcome<Note>> {
    const { log, newId } = this.#workspace;
    const text = noteText(spoken);
    if (!text.ok) return text;
    const note = { lane, text: text.value, done: false, turnId };
    const held = log.record.notes.find((other) => other.hold && isDuplicate(other, note));
    const draft = { ...note, id: held?.id ?? newId() };
    if (!(wasPrivate || log.state.controls.privateNotes)) return this.#write(draft, held !== undefined);
    if (this.#isOnBoard(note) && held?.hold?.reason !== "suggested") return duplicateNote(note);
    return succeed(this.#hold(draft, PRIVATE));
  }

  /** Offers a model's note to the user. It is written only if they accept it. */
  suggest(lane: Lane, wording: string, turnId: string | undefined): void {
    const text = noteText(wording);
    if (!text.ok || this.#isOnBoard({ lane, text: text.value })) return;
    this.#hold({ id: this.#workspace.newId(), lane, text: text.value, done: false, turnId }, SUGGESTED);
  }

  async publish(noteId: string): Promise<Outcome> {
    const { log } = this.#workspace;
    const note = log.record.notes.find(({ id }) => id === noteId);
    if (!note) return noSuchNote();
    if (!note.hold || log.state.writing.includes(noteId)) return DONE;
    // Accepting a suggestion is not yet a choice to share it.
    if (note.hold.reason === "suggested" && log.state.controls.privateNotes) {
      this.#hold(note, PRIVATE);
      return DONE;
    }
    const written = await this.#write(note, true);
    return written.ok ? DONE : written;
  }

  /** The Duck may change only what it wrote in this session and nobody has edited. Without an id, its latest. */
  revise(noteId: string | undefined, change: Partial<SectionNote> | undefined): Promise<Outcome<Note>> {
    return this.#inTurn(() => this.#revise(noteId, change));
  }

  async #revise(noteId: string | undefined, change: Partial<SectionNote> | undefined): Promise<Outcome<Note>> {
    const { record, controls } = this.#workspace.log.state;
    const note = record.notes.findLast(({ id, hold }) => (noteId ? id === noteId : hold?.reason !== "suggested"));
    if (!note) return noSuchNote();
    if (note.editedByUser) return refuse("note_edited", "That note was edited by hand, so only you can change it now.");
    if (controls.privateNotes && !note.hold) {
      return refuse("notes_private", "That note is in the document, and notes are private now. Change it by hand.");
    }
    const revised = await this.#rewrite({ ...note, noteId: note.id }, change, "duck");
    return revised.ok ? succeed(note) : revised;
  }

  /** Without `change`, removes it. */
  editByHand(note: BoardNote, change: Partial<SectionNote> | undefined): Promise<Outcome> {
    return this.#rewrite(note, change, "user");
  }

  async #rewrite(
    old: Omit<BoardNote, "key">,
    change: Partial<SectionNote> | undefined,
    by: "duck" | "user",
  ): Promise<Outcome> {
    const { log, document } = this.#workspace;
    const { noteId } = old;
    if (noteId && log.state.writing.includes(noteId))
      return refuse("note_busy", "That note is being saved. Try again in a moment.");
    const text = change?.text === undefined ? succeed(old.text) : noteText(change.text);
    if (!text.ok) return text;
    const note = change && { lane: change.lane ?? old.lane, text: text.value, done: change.done ?? old.done };
    const landed = (): void => {
      if (noteId) log.emit(note ? { type: "note_revised", noteId, ...note, by } : { type: "note_removed", noteId });
    };
    const inDocument = { lane: old.lane, text: old.text, done: old.done };
    return log.during("writing", noteId ?? old.text, async () => {
      const written = old.hold ? DONE : await document.rewriteNote(inDocument, note, landed);
      if (written.ok) landed();
      return written;
    });
  }

  #write(draft: Draft, wasHeld: boolean): Promise<Outcome<Note>> {
    return this.#workspace.log.during("writing", draft.id, () => this.#append(draft, wasHeld));
  }

  async #append(draft: Draft, wasHeld: boolean): Promise<Outcome<Note>> {
    const { document } = this.#workspace;
    const { lane, text, done } = draft;
    const written = await document.appendNote({ lane, text, done }, () => this.#landedLate(draft));
    if (!written.ok) {
      const unwritable = document.latest && noteBarrier(document.latest);
      this.#hold(draft, { reason: unwritable ? "unwritable" : "failed", message: written.message });
      return refuse(written.code, `${written.message} The note is kept in this session.`);
    }
    if (written.value === "duplicate" && !wasHeld) return duplicateNote(draft);
    this.#landed(draft);
    return succeed({ ...draft, editedByUser: false });
  }

  #landed(draft: Draft): void {
    const { log, document } = this.#workspace;
    const text = notesOf(document.latest).find((other) => isDuplicate(other, draft))?.text ?? draft.text;
    log.emit({ type: "note", lane: draft.lane, text, noteId: draft.id, turnId: draft.turnId });
    this.#showInSection(text);
  }

  /** If the held note was reworded meanwhile, the new wording stays held beside the one that landed. */
  #landedLate(draft: Draft): void {
    const { log, newId } = this.#workspace;
    const wasReworded = log.record.notes.some((note) => note.id === draft.id && !isDuplicate(note, draft));
    this.#landed(wasReworded ? { ...draft, id: newId() } : draft);
  }

  #hold(draft: Draft, hold: Hold): Note {
    const { id: noteId, lane, text, turnId } = draft;
    this.#workspace.log.emit({ type: "note_held", lane, text, hold, noteId, turnId });
    return { ...draft, editedByUser: false, hold };
  }

  #isOnBoard(note: Pick<SectionNote, "lane" | "text">): boolean {
    return this.#workspace.log.state.board.some((other) => isDuplicate(other, note));
  }

  #showInSection(text: string): void {
    const snapshot = this.#workspace.document.latest;
    const section = snapshot && sectionSpan(snapshot);
    if (!section) return;
    const from = snapshot.text.lastIndexOf(text, section.to);
    showCursor(
      this.#workspace,
      from < section.from ? { from: section.to, to: section.to } : { from, to: from + text.length },
    );
  }
}

function noSuchNote(): Refusal {
  return refuse("note_not_found", "There is no such note from this session. Older notes are changed by hand.");
}
