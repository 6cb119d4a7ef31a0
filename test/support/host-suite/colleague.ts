import assert from "node:assert/strict";
import fc from "fast-check";
import { randomId } from "../../../src/contracts/clock.ts";
import { LANES } from "../../../src/contracts/lanes.ts";
import type { DocumentHost, Reading } from "../../../src/documents/host.ts";
import { notesOf } from "../../../src/documents/note-text.ts";
import { startPuppetSession } from "../session.ts";
import type { HostHarness } from "./harness.ts";
import { openDocument, proseOf } from "./open.ts";

const KINDS = ["note", "note", "propose", "propose", "apply", "apply", "undo", "dismiss", "scratch", "copy"] as const;

const actionArbitrary = fc.record({
  kind: fc.constantFrom(...KINDS),
  pick: fc.nat(),
  edit: fc.constantFrom("replace", "insert", "delete"),
  /** Where the colleague types at each chance during this action. Usually they stop before the Duck gives up. */
  typing: fc.array(fc.nat(), { minLength: 1, maxLength: 3 }),
  loseReply: fc.constantFrom(false, false, false, true),
});
type Action = typeof actionArbitrary extends fc.Arbitrary<infer T> ? T : never;

export interface ColleagueCounts {
  operations: number;
  keystrokes: number;
  notes: number;
  applied: number;
  undone: number;
  refused: number;
}

/**
 * Random sessions, with a colleague who types between the Duck's reads and its writes. After each action the
 * document is compared with a plain list of words to which only the colleague's typing and the confirmed edits
 * were done. Throws, with the seed and the shortest steps, at the first difference.
 */
export async function simulateColleague(harness: HostHarness, { seed, sessions }: { seed: number; sessions: number }) {
  const counts: ColleagueCounts = { operations: 0, keystrokes: 0, notes: 0, applied: 0, undone: 0, refused: 0 };
  const actions = fc.array(actionArbitrary, { minLength: 25, maxLength: 25 });
  await fc.assert(
    fc.asyncProperty(actions, (steps) => runSession(harness, steps, counts)),
    { seed, numRuns: sessions, endOnFailure: true },
  );
  return counts;
}

async function runSession(harness: HostHarness, actions: Action[], counts: ColleagueCounts) {
  // Every word is unique and none starts with another, so the model can follow each one.
  let serial = 100;
  const fresh = (initial: string) => `${initial}${serial++}x`;
  let model = Array.from({ length: 4 }, () => Array.from({ length: 10 }, () => fresh("w")).join(" "));
  const words = () => model.join(" ").split(" ");
  const change = (from: string, to: string) => {
    assert.equal(model.join("\n").split(from).length, 2, `“${from}” is not exactly once in ${model.join("\n")}`);
    model = model.map((paragraph) => paragraph.replace(from, to));
  };
  const { hosted, host, witness } = await openDocument(
    harness,
    model.map((text) => ({ text })),
  );

  let [typing, loseReply]: [number[], boolean] = [[], false];
  const type = async (at: number, text = fresh("c")) => {
    const once = words().filter((word, _, all) => all.indexOf(word) === all.lastIndexOf(word));
    const word = once[at % once.length] as string;
    await hosted.typeAfter(word, ` ${text}`);
    change(word, `${word} ${text}`);
    counts.keystrokes++;
  };
  const interrupt = async () => {
    const at = typing.shift();
    if (at !== undefined) await type(at);
  };
  const watched = interrupted(host, harness.racy === true, interrupt, () => {
    const loses = loseReply;
    loseReply = false;
    return loses;
  });
  const { session, tools, state } = await startPuppetSession({ host: watched, newId: randomId });
  const notes: { lane: string; text: string; done: boolean }[] = [];
  const undoable = new Map<string, () => void>();

  async function act({ kind, pick, edit }: Action) {
    const withStatus = (status: string) => {
      const found = state().record.proposals.filter((proposal) => proposal.status === status);
      return found[pick % found.length];
    };
    const word = words()[pick % words().length] as string;
    const pending = withStatus("pending");
    const applied = withStatus("applied");
    if (kind === "copy") return type(pick + 1, pending?.before.split(" ")[0]);
    if (kind === "dismiss") return pending && session.dismiss(pending.id);
    if (kind === "note") {
      // Notes quote the document, so that anchors have copies in the section.
      const note = { lane: LANES[pick % LANES.length] as "ideas", text: `about ${word} ${fresh("n")}`, done: false };
      const outcomes = await Promise.all([1, 2].map(() => tools.run("append_session_note", note)));
      if (outcomes.some(({ ok }) => ok)) counts.notes += Math.sign(notes.push(note));
      return outcomes[0];
    }
    if (kind === "scratch") {
      const latest = state().record.notes.at(-1);
      const outcome = await tools.run("revise_session_note", { remove: true });
      if (outcome.ok && !latest?.hold)
        notes.splice(
          notes.findIndex(({ text }) => text === latest?.text),
          1,
        );
      return outcome;
    }
    if (kind === "propose") {
      const pair = model.join("\n").match(new RegExp(`${word} \\w+`))?.[0];
      const [before, after] = {
        replace: [word, fresh("r")],
        insert: [word, `${word} ${fresh("i")}`],
        delete: [pair, word],
      }[edit];
      return before && tools.run("propose_document_edit", { before, after: after as string, reason: "Test." });
    }
    if (kind === "apply" && pending) {
      const [outcome] = await Promise.all([session.apply(pending.id), session.apply(pending.id)]);
      if (!outcome?.ok) return outcome;
      change(pending.before, pending.after);
      undoable.set(pending.id, () => undoInModel(pending.before, pending.after));
      counts.applied++;
    }
    if (kind === "undo" && applied) {
      const [outcome] = await Promise.all([session.undo(applied.id), session.undo(applied.id)]);
      if (!outcome?.ok) return outcome;
      await undoable.get(applied.id)?.();
      counts.undone++;
    }
  }

  /** The colleague may have typed right at the place or copied its word, so any order of those words is right. */
  async function undoInModel(before: string, after: string) {
    const expected = [...words(), ...before.split(" ")];
    for (const word of after.split(" ")) expected.splice(expected.indexOf(word), 1);
    const actual = proseOf(await witness.read());
    assert.deepEqual(actual.join(" ").split(" ").sort(), expected.sort(), "an undo changed other words than its own");
    const others = (text: string[]) =>
      text
        .join(" ")
        .split(" ")
        .filter((word) => !`${before} ${after}`.includes(word));
    assert.deepEqual(others(actual), others(model), "an undo moved other words");
    model = actual;
  }

  try {
    for (const action of actions) {
      [typing, loseReply] = [[...action.typing], action.loseReply];
      const outcome = await act(action);
      typing = [];
      counts.operations++;
      if (outcome && !outcome.ok) counts.refused++;
      const snapshot = await witness.read();
      assert.deepEqual(proseOf(snapshot), model, `after ${action.kind} gave ${JSON.stringify(outcome)}`);
      assert.deepEqual(byLane(notesOf(snapshot)), byLane(notes));
    }
  } finally {
    await session.end();
  }
}

function byLane(notes: readonly { lane: string }[]) {
  return LANES.map((lane) => notes.filter((note) => note.lane === lane));
}

/** Gives the colleague a chance before each write; on a racy service, before each read instead. */
function interrupted(
  host: DocumentHost,
  racy: boolean,
  interrupt: () => Promise<void>,
  loses: () => boolean,
): DocumentHost {
  // Once a write has landed the colleague waits, since the model learns of it only when the action is over.
  let landed = false;
  const wrap = (reading: Reading): Reading => ({
    ...reading,
    plan(change) {
      const plan = reading.plan(change);
      if (!plan.ok) return plan;
      const value = async (operationId: string) => {
        if (!racy) await interrupt();
        const result = await plan.value(operationId);
        landed = result === "written";
        return landed && loses() ? "unknown" : result;
      };
      return { ok: true, value };
    },
  });
  return {
    identity: host.identity,
    attempts: host.attempts,
    knowsRepeats: host.knowsRepeats,
    revision: (signal) => host.revision(signal),
    async read(signal) {
      if (racy && !landed) await interrupt();
      landed = false;
      return wrap(await host.read(signal));
    },
  };
}
