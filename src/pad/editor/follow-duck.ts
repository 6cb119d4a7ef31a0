import { type Extension, Transaction } from "@codemirror/state";
import { EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { Clock } from "../../contracts/clock.ts";
import { brainstormSpan } from "./brainstorm.ts";
import { duckCursor } from "./duck-cursor.ts";

/** For this long after a key, a click or a scroll, the view is the user's. */
const HANDS_ON_MS = 4_000;

export type OutOfView = "above" | "below" | undefined;

interface FollowOptions {
  readonly clock: Clock;
  /** Told where the Duck's cursor is whenever it may have left the view or come back. */
  readonly onOutOfView: (where: OutOfView) => void;
}

/**
 * Brings into view what the Duck points at, unless the user is at work. It never follows the Duck to a note:
 * the panel shows those, and the user would lose their place with every thought.
 */
export function followDuck({ clock, onOutOfView }: FollowOptions): Extension {
  let touchedAt = Number.NEGATIVE_INFINITY;
  const touch = (): void => {
    touchedAt = clock.now();
  };
  const report = (view: EditorView): void =>
    view.requestMeasure({ key: report, read: outOfView, write: (where) => onOutOfView(where) });

  function onUpdate({ view, state, startState, transactions, geometryChanged }: ViewUpdate): void {
    if (transactions.some((transaction) => transaction.annotation(Transaction.userEvent))) touch();
    const [before, now] = [startState.field(duckCursor), state.field(duckCursor)];
    if (geometryChanged || now !== before) report(view);

    const arrived = now.span && (now.passage !== before.passage || !before.span);
    const section = state.field(brainstormSpan);
    const atNotes = now.span && section && now.span.to >= section.from && now.span.from <= section.to;
    if (arrived && !atNotes && clock.now() - touchedAt > HANDS_ON_MS && outOfView(view)) scrollToDuck(view);
  }

  return [
    EditorView.updateListener.of(onUpdate),
    ViewPlugin.define((view) => {
      const gone = new AbortController();
      const options = { passive: true, signal: gone.signal };
      for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
        view.dom.addEventListener(type, touch, options);
      }
      view.scrollDOM.addEventListener("scroll", () => report(view), options);
      return { destroy: () => gone.abort() };
    }),
  ];
}

export function scrollToDuck(view: EditorView): void {
  const { span } = view.state.field(duckCursor);
  if (span) view.dispatch({ effects: EditorView.scrollIntoView(span.from, { y: "center" }) });
}

function outOfView(view: EditorView): OutOfView {
  const { span } = view.state.field(duckCursor);
  if (!span || !view.dom.isConnected) return undefined;
  const frame = view.scrollDOM.getBoundingClientRect();
  if (view.documentTop + view.lineBlockAt(span.to).bottom < frame.top) return "above";
  return view.documentTop + view.lineBlockAt(span.from).top > frame.bottom ? "below" : undefined;
}
