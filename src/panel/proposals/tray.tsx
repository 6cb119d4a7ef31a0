import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { EventOf } from "../../contracts/events.ts";
import { printable } from "../../contracts/text.ts";
import type { Session } from "../../session/contract.ts";
import { Button } from "../parts/button.tsx";
import { Scroller } from "../parts/scroller.tsx";
import { WordDiff } from "../parts/word-diff.tsx";
import { ProposalCard } from "./proposal-card.tsx";
import "./proposals.css";

/** What waits for the user's decision, whichever tab is open. */
export function Tray({ session }: { readonly session: Session }): ReactNode {
  const proposals = useStore(session.store, ({ record }) => record.proposals);
  const choice = useStore(session.store, (state) => state.choice);
  const pending = proposals.filter(({ status }) => status === "pending");
  if (pending.length === 0 && !choice) return null;
  return (
    <Scroller label="Waiting for you" className="tray">
      {choice && <ChoiceCard session={session} choice={choice} />}
      {pending.map((proposal, index) => (
        <ProposalCard
          key={proposal.id}
          session={session}
          proposal={proposal}
          position={pending.length > 1 ? `${index + 1} of ${pending.length}` : undefined}
        />
      ))}
    </Scroller>
  );
}

function ChoiceCard({ session, choice }: { readonly session: Session; readonly choice: EventOf<"choice"> }): ReactNode {
  const { words, total, options } = choice;
  return (
    <article className="card proposal" aria-label="Which one?">
      <p className="label">
        “{printable(words)}” occurs {total} times. Which one?
      </p>
      {options.map(({ before, after, heading }, index) => (
        <button key={before} type="button" className="occurrence" onClick={() => void session.choose(index)}>
          <span className="eyebrow">{printable(heading)}</span>
          <WordDiff before={before} after={after} />
        </button>
      ))}
      {total > options.length && (
        <p className="hint">These are {options.length} of them. For another, name more of the words around it.</p>
      )}
      <div className="actions">
        <Button small onPress={() => session.choose(undefined)}>
          None of these
        </Button>
      </div>
    </article>
  );
}
