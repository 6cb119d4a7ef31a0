import { type ReactNode, useState } from "react";
import { LANE_TITLES, LANES } from "../../contracts/lanes.ts";
import { printable } from "../../contracts/text.ts";
import type { Session } from "../../session/contract.ts";
import type { BoardNote } from "../../session/state.ts";
import { Button } from "../parts/button.tsx";
import { optionsOf, Select } from "../parts/fields.tsx";
import { IconButton } from "../parts/icon.tsx";
import { TextEditor } from "../parts/text-editor.tsx";
import { HeldNote } from "./held-note.tsx";

interface NoteProps {
  readonly session: Session;
  readonly note: BoardNote;
}

export function NoteItem(props: NoteProps & { readonly onShowTurn: (turnId: string) => void }): ReactNode {
  const { session, note, onShowTurn } = props;
  const { noteId, turnId, hold, done } = note;
  const [editing, setEditing] = useState(false);
  const text = printable(note.text);
  if (editing) {
    return (
      <li className="note-editing" data-focus-scope>
        <NoteEditor session={session} note={note} onClose={() => setEditing(false)} />
      </li>
    );
  }
  return (
    <li className="note" data-focus-scope>
      <input
        type="checkbox"
        aria-label={`Done: ${text}`}
        checked={done}
        onChange={() => void session.editNote(note, { done: !done })}
      />
      <p className="note-text" dir="auto">
        {done ? <s>{text}</s> : text}
      </p>
      <div className="note-tools">
        {turnId && <IconButton icon="quote" label="Show where it was said" onClick={() => onShowTurn(turnId)} />}
        <IconButton icon="edit" label="Edit note" data-landing onClick={() => setEditing(true)} />
      </div>
      {hold && noteId && <HeldNote session={session} noteId={noteId} hold={hold} />}
    </li>
  );
}

function NoteEditor({ session, note, onClose }: NoteProps & { readonly onClose: () => void }): ReactNode {
  const [lane, setLane] = useState(note.lane);
  const remove = (
    <Button small look="danger" icon="trash" onPress={() => session.removeNote(note)}>
      Remove
    </Button>
  );
  return (
    <TextEditor
      label="Note"
      initial={note.text}
      onSave={(text) => session.editNote(note, { text, lane })}
      onClose={onClose}
      extraAction={remove}
    >
      <Select label="Lane" options={optionsOf(LANES, LANE_TITLES)} value={lane} onChange={setLane} />
    </TextEditor>
  );
}
