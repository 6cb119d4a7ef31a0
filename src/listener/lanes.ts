/** The lanes of `contracts/lanes.ts`, which this folder may not import. The compiler holds the two together. */
export type Lane = "ideas" | "decisions" | "questions" | "next_steps";

/** What people call a note of each lane, with the ways in which the recogniser is known to mishear it. */
const NAMES: Readonly<Record<Lane, string>> = {
  ideas: "ideas?|adia|idear|suggestion",
  decisions: "decisions?|desicion",
  questions: "open(ed)? (questions?|issues?|points?)|question mark over(?! (this|that|it) )|questions?",
  next_steps: "next steps?|action (items?|points?)|actions?|to dos?|tasks?|follow ups?|reminder",
};

/** In a rule, any lane's name. */
export const LANE_NAME = `(?<lane>${Object.values(NAMES).join("|")})`;

const MATCHERS = (Object.keys(NAMES) as Lane[]).map((lane) => ({ lane, name: new RegExp(`^(?:${NAMES[lane]})$`) }));

/** The lane that a rule's `LANE_NAME` matched. */
export function laneNamedIn(match: RegExpExecArray | null): Lane | undefined {
  return MATCHERS.find(({ name }) => name.test(nameIn(match)))?.lane;
}

export function nameIn(match: RegExpExecArray | null): string {
  return match?.groups?.lane ?? "";
}
