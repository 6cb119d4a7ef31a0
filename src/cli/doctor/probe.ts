import type { Clock } from "../../contracts/clock.ts";
import { inTime, type Reasoner, thinkingTask } from "../../server/models/reasoning.ts";
import { ok, type Verdict } from "./finding.ts";

export interface ProbeOptions {
  readonly clock: Clock;
  /** Whether to make the requests that cost money or time. */
  readonly live: boolean;
}

/** Each request has a deadline of its own, and Ctrl+C ends the process. */
export const NEVER = new AbortController().signal;
const SMALL_QUESTION = "Is seven a prime number? Answer in one word, with no insights or notes.";

export async function askSmallQuestion(reasoner: Reasoner, clock: Clock): Promise<Verdict> {
  const started = clock.now();
  await inTime(clock, NEVER, (signal) => reasoner.reason(thinkingTask(SMALL_QUESTION, ""), "doctor", signal));
  return ok(`Answered in ${((clock.now() - started) / 1000).toFixed(1)} s`);
}
