import { FAILED_FIX, NOT_A_REPORT } from "./nudge/english.ts";
import { FAILED_FIX_SPACED, FAILED_FIX_UNSPACED } from "./nudge/other-languages.ts";
import { SIGNS } from "./nudge/signs.ts";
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
  const report = ` ${reports
    .map((each) => each.trim())
    .filter(Boolean)
    .join(" , ")} `;
  if (reports.some((each) => failedFix.test(each)) || tellsTheStory(report)) return !endsWell(report);

  return (
    says(Object.values(FAILED_FIX_SPACED).flat(), whole) ||
    (/[\u3000-\uD7FF]/.test(text) && new RegExp(Object.values(FAILED_FIX_UNSPACED).flat().join("|")).test(text))
  );
}

/** A remedy followed by any trouble; or something done, or something wrong, and things as they were. */
function tellsTheStory(report: string): boolean {
  const has = (sign: keyof typeof SIGNS): boolean => says(SIGNS[sign], report);
  const told = has("remedy")
    ? has("asBefore") || has("goesOn") || has("trouble") || has("contrast")
    : has("asBefore") && (has("action") || has("trouble"));
  return told && !has("otherMatter");
}

/** Whether the user's last word is a success, with no trouble after it. */
function endsWell(report: string): boolean {
  const success = [...report.matchAll(compile(SIGNS.success, report, "g"))].at(-1);
  if (!success) return false;
  const after = report.slice(success.index + success[0].length);
  const denied = /(?:none|neither|nothing|not|thought|said|claimed|told|only) [^,]*$/.test(
    report.slice(0, success.index),
  );
  return !denied && !says([...SIGNS.trouble, ...SIGNS.contrast, ...Object.values(FAILED_FIX).flat()], after);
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
