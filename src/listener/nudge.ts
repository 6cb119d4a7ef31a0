import { ALL_WELL, FAILED_FIX, NOT_A_REPORT, STORY } from "./nudge/english.ts";
import { FAILED_FIX_SPACED, FAILED_FIX_UNSPACED } from "./nudge/other-languages.ts";
import { ownWords, spaced } from "./nudge/spelling.ts";

const LONGEST_SENTENCE = 400;

/** Whether a user's message says that an earlier fix did not hold. */
export function saysFixDidNotHold(message: string): boolean {
  const text = ownWords(message);
  const sentences = text.split(/[.!?;:]+(?:\s|$)|\n/).map((sentence) => spaced(sentence.slice(0, LONGEST_SENTENCE)));
  const whole = sentences.join("");
  const notAReport = compile(NOT_A_REPORT, whole, "g");
  const reports = sentences.map((sentence) => sentence.replace(notAReport, " "));

  const failedFix = compile(Object.values(FAILED_FIX).flat(), whole);
  const last = reports.findLastIndex((report) => failedFix.test(report));
  if (last !== -1) return !says(ALL_WELL, reports.slice(last).join("").slice(reports[last]?.search(failedFix)));

  return (
    tellsTheStory(` ${reports.map((report) => report.trim()).join(" , ")} `) ||
    says(Object.values(FAILED_FIX_SPACED).flat(), whole) ||
    (/[\u3000-\uD7FF]/.test(text) && new RegExp(Object.values(FAILED_FIX_UNSPACED).flat().join("|")).test(text))
  );
}

function tellsTheStory(text: string): boolean {
  const start = text.search(compile(STORY.remedy, text));
  return start !== -1 && says(STORY.trouble, text.slice(start)) && !says(STORY.somethingElse, text);
}

function says(rules: readonly string[], text: string): boolean {
  return compile(rules, text).test(text);
}

const LITERAL = /(?<!\\)[a-z]{3,}(?![?*+{])/g;

/**
 * Rules as one expression over whole words, good for `text` alone: each literal that the text lacks becomes
 * `[]`, which matches nothing. Compiling them all takes longer than starting Node, and the hook runs once.
 */
function compile(rules: readonly string[], text: string, flags = ""): RegExp {
  const possible = rules.join("|").replace(LITERAL, (literal) => (text.includes(literal) ? literal : "[]"));
  return new RegExp(`(?<![^ ])(?:${possible})(?![^ ])`, flags);
}
