import { describe, expect, it } from "vitest";
import type { Outcome } from "../../../src/contracts/errors.ts";
import type { GuardedDocument } from "../../../src/documents/guarded-document.ts";
import { notesOf } from "../../../src/documents/note-text.ts";
import { FAULTS, type HostHarness } from "./harness.ts";
import { openDocument, proseOf, unwrap } from "./open.ts";

const NOTE = { lane: "decisions" as const, text: "Drop the mobile app", done: false };
// An insertion leaves its anchor in place, so it is the edit that a careless retry would make twice.
const INSERTION = { before: "for students.", after: "for students. Teachers too." };
const DELETION = { before: "cheap plan", after: "plan" };

/** Each prepares a document, and gives the operation to be failed. */
const OPERATIONS: Record<string, (document: GuardedDocument) => Promise<() => Promise<Outcome<unknown>>>> = {
  install: async (document) => () => document.ensureSection(),
  async note(document) {
    unwrap(await document.ensureSection());
    return () => document.appendNote(NOTE);
  },
  apply: async (document) => () => document.apply("p", INSERTION),
  async undo(document) {
    const traces = unwrap(await document.apply("p", DELETION));
    return () => document.undo("p", traces);
  },
};

/** Fails every request of every operation in turn, in every way. */
export function faultTests(harness: () => HostHarness, operations = Object.keys(OPERATIONS)) {
  async function prepare(operation: string) {
    const opened = await openDocument(harness(), [
      { text: "Pricing", level: 1 },
      { text: "The cheap plan is for students." },
    ]);
    await opened.document.reading();
    const look = async () => {
      const snapshot = await opened.witness.read();
      return { prose: proseOf(snapshot), section: snapshot.section.state, notes: notesOf(snapshot) };
    };
    return {
      network: opened.network,
      look,
      run: (await OPERATIONS[operation]?.(opened.document)) as () => Promise<Outcome<unknown>>,
    };
  }

  describe.each(operations)("%s", (operation) => {
    it.each(FAULTS)("is all or nothing, once, and truly reported: %s", async (fault) => {
      const clean = await prepare(operation);
      const [old, requestsBefore] = [await clean.look(), clean.network.requests];
      unwrap(await clean.run());
      const [done, requests] = [await clean.look(), clean.network.requests - requestsBefore];
      expect(done).not.toEqual(old);
      expect(requests).toBeGreaterThan(1);

      for (let nth = 0; nth < requests; nth++) {
        const { network, look, run } = await prepare(operation);
        network.failRequest(nth, fault);
        const outcome = await run();
        const where = `request ${nth} gave ${JSON.stringify(outcome)}`;
        expect(network.struck, where).toBe(true);
        if (outcome.ok) expect(await look(), where).toEqual(done);
        else if (outcome.code === "write_unconfirmed") expect([old, done], where).toContainEqual(await look());
        else expect(await look(), where).toEqual(old);
        if (outcome.ok) continue;

        expect(outcome.code, where).not.toBe("unexpected");
        network.heal();
        unwrap(await run());
        expect(await look(), `${where}, and was retried`).toEqual(done);
      }
    });
  });
}
