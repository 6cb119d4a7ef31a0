import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { DESCRIPTION, handover, NUDGE } from "../../src/agents/prompts.ts";
import { PI_FOR_NODE_20, type PiRelease, startPi } from "../support/pi.ts";

const { TEST_CURRENT_PI, TEST_CURRENT_PI_NODE } = process.env;
const releases: [string, PiRelease][] = [["0.74.2", PI_FOR_NODE_20]];
if (TEST_CURRENT_PI && TEST_CURRENT_PI_NODE) {
  releases.push(["current", { node: TEST_CURRENT_PI_NODE, pi: TEST_CURRENT_PI, settled: "agent_settled" }]);
} else {
  console.warn("pi's current release is not being tested. To test it: scripts/with-current-pi.sh npm test");
}

const FIRST = { explanation: "The total is wrong. It obviously sums the lines." };
const SECOND = { explanation: "Tax is added in another module." };
const FOUND = { explanation: "Rounding happens twice.", exit: "found_it" };

describe.each(releases)("pi %s", (_, release) => {
  let pi: Awaited<ReturnType<typeof startPi>>;
  const widgets = () => pi.where("method", "setWidget").map(({ widgetLines }) => widgetLines);
  const userTexts = () =>
    pi.model.requests
      .at(-1)
      ?.messages.filter(({ role }) => role === "user")
      .map(({ content }) => (typeof content === "string" ? content : (content as { text: string }[])[0]?.text));

  beforeAll(async () => {
    pi = await startPi(release);
  });
  beforeEach(async () => void (await pi.send({ type: "new_session" })));
  afterAll(async () => expect(await pi.stop()).toBe(0));

  it("keeps the model explaining under a widget, which a stop clears", async () => {
    expect(await pi.run("Why is the total wrong?", FIRST, SECOND, FOUND)).toEqual([
      '🐤 "It obviously sums the lines."\nKeep explaining.',
      '🐤 "The total is wrong."\nKeep explaining.',
      "Verify it before editing.",
    ]);
    expect(widgets().slice(-2)).toEqual([
      ["🐤 Tax is added in another module.", expect.stringContaining("you can speak")],
      undefined,
    ]);
    expect(pi.model.requests[0]?.tools.map((tool) => tool.function.description)).toContain(DESCRIPTION);
    expect(userTexts()).toEqual(["Why is the total wrong?"]);
  });

  it("starts afresh once a run has settled", async () => {
    await pi.run("One", FIRST, SECOND);
    expect(await pi.run("Two", FOUND)).toEqual(['🐤 "Rounding happens twice."\nKeep explaining.']);
  });

  it("nudges a prompt, and leaves its words alone", async () => {
    await pi.run("that didn’t work");
    expect(userTexts()).toEqual(["that didn’t work", NUDGE]);
  });

  it("nudges a message typed mid-run", async () => {
    const steer = () =>
      pi.send({ type: "prompt", message: "still crashes", streamingBehavior: "steer" }).then(() => SECOND);
    await pi.run("Look into it", FIRST, steer);
    expect(userTexts()).toEqual(["Look into it", `still crashes\n\n${NUDGE}`]);
  });

  it("can be interrupted mid-explanation", async () => {
    const abort = () => pi.send({ type: "abort" }).then(() => SECOND);
    expect(await pi.run("Look into it", FIRST, abort)).toHaveLength(1);
  });

  it("clears the widget, and so its timer, on /new just after a call", async () => {
    await pi.run("Look into it", FIRST);
    expect(widgets().at(-1)).toHaveLength(2);
    await pi.send({ type: "new_session" });
    expect(widgets().at(-1)).toBeUndefined();
    expect(await pi.run("Again", SECOND)).toHaveLength(1);
  });

  it("tells the model when a stretch is too long", async () => {
    expect(await pi.run("Look into it", { explanation: "word ".repeat(21_000) })).toEqual([
      expect.stringContaining("over 100 KB"),
    ]);
  });

  it("hands a problem over with /duck, and shows the credits", async () => {
    await pi.run("/duck it still crashes");
    expect(userTexts()).toEqual([handover("it still crashes")]);
    await pi.send({ type: "prompt", message: "/duck-credits" });
    expect(pi.where("method", "notify").at(-1)?.message).toMatch(/project's own/);
  });
});
