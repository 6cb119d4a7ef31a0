import { EditorState, type Extension, type Text } from "@codemirror/state";
import { LIMITS } from "../../contracts/limits.ts";

/** A UTF-16 unit is at most this many bytes of UTF-8. */
const MOST_BYTES_A_UNIT = 3;
/** Counting a large file's bytes is too slow for each keystroke. Those few are left for the server to refuse. */
const WORTH_COUNTING = 100;

/** Refuses a paste or a drop that would make the file too large to save, or to open again. */
export function sizeLimit(onRefused: () => void): Extension {
  return EditorState.changeFilter.of((transaction) => {
    const { newDoc, startState } = transaction;
    const growth = newDoc.length - startState.doc.length;
    if (!transaction.isUserEvent("input") || growth < WORTH_COUNTING || fits(newDoc)) return true;
    onRefused();
    return false;
  });
}

function fits(doc: Text): boolean {
  if (doc.length * MOST_BYTES_A_UNIT <= LIMITS.documentBytes) return true;
  return new TextEncoder().encode(doc.toString()).length <= LIMITS.documentBytes;
}
