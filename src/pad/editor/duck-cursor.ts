import { type Range, StateEffect, StateField, type Text, type Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Passage, Span } from "../../documents/host.ts";

/** How far from its stated place a passage is looked for. Typing and saving are only moments apart. */
const SEARCH_RADIUS = 100_000;

interface DuckCursor {
  readonly passage?: Passage;
  /** Absent while the editor does not hold the passage: the server's reply can outrun its change on the socket. */
  readonly span?: Span;
}

export const showDuck = StateEffect.define<Passage | undefined>();

export const duckCursor = StateField.define<DuckCursor>({
  create: () => ({}),
  update(cursor, transaction) {
    const shown = transaction.effects.findLast((effect) => effect.is(showDuck));
    if (shown) return shown.value ? place(transaction.newDoc, shown.value) : {};
    const { passage, span } = cursor;
    if (!transaction.docChanged || !passage) return cursor;
    return span ? { passage, span: mapSpan(span, transaction) } : place(transaction.newDoc, passage);
  },
  provide: (field) => EditorView.decorations.from(field, decorate),
});

/** Text typed at either edge stays outside the span. */
export function mapSpan(span: Span, { changes }: Transaction): Span {
  const from = changes.mapPos(span.from, 1);
  return { from, to: Math.max(from, changes.mapPos(span.to, -1)) };
}

function place(doc: Text, passage: Passage): DuckCursor {
  const from = nearestOccurrence(doc, passage);
  return from === undefined ? { passage } : { passage, span: { from, to: from + passage.text.length } };
}

function nearestOccurrence(doc: Text, { from, text }: Passage): number | undefined {
  const stated = Math.min(from, doc.length);
  const start = Math.max(0, stated - SEARCH_RADIUS);
  const around = doc.sliceString(start, stated + text.length + SEARCH_RADIUS);
  return [around.indexOf(text, stated - start), around.lastIndexOf(text, stated - start)]
    .filter((index) => index !== -1)
    .map((index) => start + index)
    .sort((a, b) => Math.abs(a - stated) - Math.abs(b - stated))[0];
}

class Caret extends WidgetType {
  override toDOM(): HTMLElement {
    const caret = document.createElement("span");
    caret.className = "duck-caret";
    // The name is drawn by CSS, so that it is never copied, found or read out as the document's text.
    caret.dataset.name = "Duck";
    caret.setAttribute("aria-hidden", "true");
    return caret;
  }
}

/** Its side puts it after any words that a proposal adds at the same place. */
const CARET = Decoration.widget({ widget: new Caret(), side: 2 });
const SELECTION = Decoration.mark({ class: "duck-selection" });

function decorate({ span }: DuckCursor): DecorationSet {
  if (!span) return Decoration.none;
  const selection: Range<Decoration>[] = span.to > span.from ? [SELECTION.range(span.from, span.to)] : [];
  return Decoration.set([...selection, CARET.range(span.to)]);
}
