import { maskCode } from "./prose.ts";

/** Wordings that stand in for evidence: the speaker believes it, but has not looked. */
const KINDS = {
  certainty: "obviously|clearly|surely|certainly|definitely|of course|no doubt|no way|impossible",
  // After these signs they are a type or a setting, even with no backticks: Promise<never>, restart: always.
  absolute: "(?<![<=:|] ?)(?:always|never)",
  expectation: "should(?:n't)?|ought to|supposed to|meant to|in theory|theoretically|normally",
  deduction:
    "must(?:n't| not)? (?:be|have|mean|come)|must've|(?:has|have|got) to be|(?:can't|cannot|couldn't) (?:be|have|happen|possibly)",
  appearance: "seem(?:s|ed|ingly)?|appears? to|apparently|looks? (?:fine|right|correct|ok|okay|good|like)",
  guess:
    "probably|presumably|maybe|perhaps|(?:un)?likely|hopefully|might|(?:pretty|fairly|almost|not) (?:sure|certain)",
  belief:
    "(?:i|we) (?:don't )?(?:think|guess|believe|assumed?|suppose|suspect|expect|bet|doubt)|assuming|as far as i|afaik|iirc",
  mystery: "somehow|for (?:some|whatever) reason|magically|mysteriously|no idea why",
};

// A hedge is a word of its own: `should_retry`, `--always` and `never.ts` are names.
const HEDGE = new RegExp(
  `(?<![\\p{L}\\p{N}/-]|[\\p{L}\\p{N}][._])(?:${Object.values(KINDS).join("|")})(?![\\p{L}\\p{N}(]|[._/-][\\p{L}\\p{N}])`,
  "iu",
);

/** Whether a sentence leans on something unchecked. Words in code spans do not count. */
export function hasHedge(sentence: string): boolean {
  return HEDGE.test(maskCode(sentence).replace(/[’‘ʼ]/g, "'").replace(/\s+/g, " "));
}
