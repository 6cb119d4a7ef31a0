import { expect, onTestFinished } from "vitest";
import { realtimeSession, type Setup } from "./realtime-session.ts";

export const NOTHING_LEFT = { tracks: 0, connections: 0, timers: 0 };

/** Not yet started. The test fails if the client breaks the protocol, or if End leaves anything behind. */
export async function realtimeDuck(setup?: Setup) {
  const duck = await realtimeSession(setup);
  onTestFinished(async () => {
    void duck.session.end();
    await duck.clock.advance(10_000);
    duck.restore();
    expect(duck.service.calls.flatMap(({ violations }) => violations)).toEqual([]);
    expect(duck.leftovers()).toEqual(NOTHING_LEFT);
  });
  return duck;
}

export async function startRealtimeDuck(setup?: Setup) {
  const duck = await realtimeDuck(setup);
  expect(await duck.session.start()).toMatchObject({ ok: true });
  await duck.clock.advance();
  return duck;
}

export const noteCall = (text: string) => ({ name: "append_session_note", input: { lane: "decisions", text } });
export const THINK_CALL = { name: "deep_think", input: { question: "Is price the obstacle?" } };
