import { describe, expect, it } from "vitest";
import { startMindSession } from "../../../../test/support/mind-session.ts";
import { createListenerMind } from "./listener-mind.ts";

const PLAN = `# Pricing
The plan is cheap. Tea with milk is free.
# Launch
Quick, low-cost onboarding in March, then Paris in March, then Rome in March. We use C#.`;

async function start() {
  const mind = createListenerMind();
  const duck = await startMindSession(mind, PLAN);
  const proposed = () => duck.state().record.proposals.map(({ before, after }) => `${before} > ${after}`);
  const latest = () => duck.state().record.proposals.at(-1)?.id ?? "";
  return { ...duck, mind, proposed, latest };
}

describe("notes", () => {
  it("files them in silence, and stays quiet over other talk", async () => {
    const { say, notes, host } = await start();
    expect(await say("The intro reads well.", "We decided to drop the app.", "Next step.", "Um.", "Call Sam.")).toBe(
      "",
    );
    expect(notes()).toEqual(["decisions: We decided to drop the app.", "next_steps: Call Sam."]);
    expect(host.text).toBe(PLAN);
  });

  it("forgets a lane's name after half a minute", async () => {
    const { say, notes, clock } = await start();
    await say("Decision.");
    await clock.advance(30_000);
    await say("The kettle is on.");
    expect(notes()).toEqual([]);
  });

  it("says which note it scratched or where it moved it", async () => {
    const { say, notes } = await start();
    await say("Idea, a free trial.", "Idea, a mascot.");
    expect(await say("Scratch that.")).toBe("Removed: “A mascot.”");
    expect(await say("Make that a decision.")).toBe("Moved to decisions.");
    expect(notes()).toEqual(["decisions: A free trial."]);
  });

  it("does not scratch an older note in place of a proposal, or of one that was refused", async () => {
    const { say, notes } = await start();
    await say("Idea, a free trial.", "Replace cheap with fair.");
    expect(await say("Scratch that.")).toContain("Press Dismiss");
    expect(await say(`Idea, ${"a very long one ".repeat(70)}`)).toMatch(/1,?000/);
    expect(await say("Scratch that.")).toContain("nothing to scratch");
    expect(notes()).toEqual(["ideas: A free trial."]);
  });

  it("says once that notes cannot be written, and still recalls them", async () => {
    const { say, host } = await start();
    host.readOnly = true;
    expect(await say("Decision, we ship in May.")).toContain("read-only");
    expect(await say("Decision, pricing stays flat.")).toBe("");
    expect(await say("What did we decide?")).toBe("The decisions: “We ship in May.” “Pricing stays flat.”");
  });

  it("files nothing off the record, then or later", async () => {
    const { say, notes, session, mind } = await start();
    session.setControls({ offRecord: true });
    expect(await say("Decision, Kim is leaving.")).toContain("off the record");
    await say("We decided to tell nobody.", "Kim is probably leaving.");
    session.setControls({ offRecord: false });
    expect(mind.afterSilence?.()).toBeUndefined();
    await say("That's a decision.");
    expect(notes()).toEqual([]);
  });
});

describe("edits", () => {
  it.each([
    ["Replace the word cheap with affordable.", "cheap > affordable"],
    ["replace tea with milk with coffee", "Tea with milk > Coffee"],
    ["replace cheap with cheap with tax", "cheap > cheap with tax"],
    ["replace quick low cost onboarding with training", "Quick, low-cost onboarding > Training"],
  ])("proposes %s as the document spells it", async (turn, edit) => {
    const { say, proposed } = await start();
    expect(await say(turn)).toContain("Press Apply");
    expect(proposed()).toEqual([edit]);
  });

  it("lets no spoken word apply one", async () => {
    const { say, host } = await start();
    await say("Replace cheap with fair.");
    for (const turn of ["Apply it.", "yes apply the change", "accept"])
      expect(await say(turn)).toContain("Press Apply");
    expect(host.text).toBe(PLAN);
  });

  it.each(["Replace dear with fair.", "Replace C++ with Rust."])(
    "says that the words of %s are missing",
    async (turn) => {
      const { say, proposed } = await start();
      expect(await say(turn)).toContain("is not in the document");
      expect(proposed()).toEqual([]);
    },
  );

  it.each([
    ["The second one.", "Paris in April"],
    ["The last one.", "Rome in April"],
  ])("takes %s of repeated words, once", async (pick, result) => {
    const { say, session, host, latest } = await start();
    expect(await say("replace march with April")).toContain("3 times");
    expect(await say("The ninth one.")).toContain("Pick one of those");
    await say(pick);
    await session.apply(latest());
    expect(host.text).toBe(PLAN.replace(result.replace("April", "March"), result));
    expect(await say("The first one.")).toBe("");
  });
});

describe("answers", () => {
  it("quotes the best passage under its heading", async () => {
    const { say } = await start();
    expect(await say("What does the document say about tea?")).toBe(
      "Under Pricing: “The plan is cheap. Tea with milk is free.”",
    );
    expect(await say("What does the document say about zebras?")).toBe("I found nothing about “zebras”.");
  });

  it("recalls the decisions on a topic, or else all of them", async () => {
    const { say } = await start();
    expect(await say("What did we decide?")).toBe("There are no decisions yet.");
    await say("Decision, we ship in May.", "Decision, prices stay flat.");
    expect(await say("What did we decide about pricing?")).toBe("The decisions about “pricing”: “Prices stay flat.”");
    expect(await say("What did we decide about hiring?")).toMatch(/^None of .*“We ship in May.”/);
  });

  it("says once what it understands and how to add a model", async () => {
    const { say } = await start();
    expect(await say("What do you think of the intro?")).toMatch(/scratch that.*RUBBER_DUCK_CHAT_URL/);
    expect(await say("Duck, can you summarise it?")).toBe("");
  });

  it("hands back a hedged sentence word for word, once", async () => {
    const { say, mind } = await start();
    await say("The price is low. People will, um, obviously pay. That is the pitch.");
    expect([mind.afterSilence?.(), mind.afterSilence?.()]).toEqual([
      "You said: “People will, um, obviously pay.”",
      undefined,
    ]);
  });
});
