import type { EditorView } from "@codemirror/view";
import type * as Y from "yjs";
import type { Clock } from "../contracts/clock.ts";
import { quote } from "../documents/edit.ts";
import type { Session } from "../session/contract.ts";
import type { SessionState } from "../session/state.ts";
import { type PendingProposal, showProposals } from "./editor/proposals.ts";

/** Waits out a burst of typing, and longer in a large file, where reading it again would be felt. */
const refreshAfterMs = (length: number): number => 400 + length / 2_000;

interface LinkOptions {
  readonly session: Session;
  readonly view: EditorView;
  readonly text: Y.Text;
  readonly clock: Clock;
  readonly signal: AbortSignal;
}

/** Shows a session's proposals in its document's editor, and tells the session when that text has changed. */
export function linkSession({ session, view, text, clock, signal }: LinkOptions): void {
  let cancelRefresh = (): void => {};

  function show(): void {
    if (!signal.aborted) view.dispatch({ effects: showProposals.of(pendingIn(session)) });
  }

  // Showing them again afterwards finds a passage that was retyped or moved.
  function refreshSoon(): void {
    cancelRefresh();
    cancelRefresh = clock.after(refreshAfterMs(text.length), () => void session.refresh().then(show), signal);
  }

  const unsubscribe = session.store.subscribe((now, before) => {
    if (PARTS_SHOWN.some((part) => part(now) !== part(before))) show();
  });
  text.observe(refreshSoon);
  show();

  signal.addEventListener("abort", () => {
    unsubscribe();
    text.unobserve(refreshSoon);
    view.dispatch({ effects: showProposals.of([]) });
  });
}

const PARTS_SHOWN: readonly ((state: SessionState) => unknown)[] = [
  ({ record }) => record.proposals,
  ({ stale }) => stale,
  ({ writing }) => writing,
];

function pendingIn(session: Session): PendingProposal[] {
  const { record, stale, writing } = session.store.getState();
  return record.proposals
    .filter(({ status }) => status === "pending")
    .map(({ id, before, after, reason }) => ({
      id,
      before,
      after,
      reason,
      summary: `change ${quote(before)} to ${quote(after)}`,
      stale: stale[id]?.message,
      writing: writing.includes(id),
      apply: () => void session.apply(id),
      dismiss: () => void session.dismiss(id),
    }));
}
