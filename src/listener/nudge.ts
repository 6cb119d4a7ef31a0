import { ALL_WELL, FAILED_FIX, NOT_A_REPORT, STORY } from "./nudge/english.ts";
import { FAILED_FIX_SPACED, FAILED_FIX_UNSPACED } from "./nudge/other-languages.ts";

/** People write at the top and the bottom of a long paste, so only this much of each is read. */
const EDGE_LENGTH = 2000;
const LONGEST_SENTENCE = 400;

/** Whether a user's message says that an earlier fix did not hold. */
export function saysFixDidNotHold(message: string): boolean {
  const text = ownWords(message);
  const sentences = text.split(/[.!?;:]+(?:\s|$)|\n/).map((sentence) => spaced(sentence.slice(0, LONGEST_SENTENCE)));
  const reports = sentences.map((sentence) => sentence.replace(notAReport, " "));
  const last = reports.findLastIndex((report) => failedFix.test(report));
  if (last !== -1) return !allWell.test(reports.slice(last).join("").slice(reports[last]?.search(failedFix)));
  if (tellsTheStory(reports.map((report) => report.trim()).join(" , "))) return true;
  return sentences.some((sentence) => failedFixSpaced.test(sentence)) || failedFixUnspaced.test(text);
}

function tellsTheStory(words: string): boolean {
  const text = ` ${words} `;
  const start = text.search(story.remedy);
  return start !== -1 && story.trouble.test(text.slice(start)) && !story.somethingElse.test(text);
}

/** Less code, quotations and accents, in lower case. */
function ownWords(message: string): string {
  const prose = message
    .split("```")
    .filter((_, part) => part % 2 === 0)
    .join("\n");
  const edges = prose.length > 2 * EDGE_LENGTH ? `${prose.slice(0, EDGE_LENGTH)}\n${prose.slice(-EDGE_LENGTH)}` : prose;
  return edges
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036F]/g, "")
    .normalize("NFC")
    .replace(/[’‘ʼ´]/g, "'")
    .replace(/^>.*$/gm, "")
    .replace(/`[^`\n]*`|["“「][^"”」\n]{0,200}["”」]|(?<![a-z])'(?:[^'\n]|'(?=[a-z])){1,200}'(?![a-z])/g, " x ");
}

const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/\b(?:can'?t|cannot)\b/g, "can not"],
  [/\bwon'?t\b/g, "will not"],
  [/\b(do|does|did|is|are|was|were|has|have|had|could|would|should)n'?t\b/g, "$1 not"],
  [/\b(it|that|there|bug|error|issue|problem)'s\b|\b(it|that)s(?= (?:still|not|back))/g, "$1$2 is"],
  [/'m\b/g, " am"],
  [/'re\b/g, " are"],
  [/'ve\b/g, " have"],
  [/\btryed\b/g, "tried"],
];

/** The words that the rules lean on most, each with a letter dropped, doubled or swapped. */
const TYPOS = new Map(
  ["still", "error", "problem", "working", "failing", "broken", "again", "persists"].flatMap((word) =>
    [...word].slice(1).flatMap((letter, i): [string, string][] => {
      const [start, rest] = [word.slice(0, i + 1), word.slice(i + 2)];
      const slips = [start + rest, start + letter + letter + rest, start + rest.slice(0, 1) + letter + rest.slice(1)];
      return slips.filter((slip) => !["broke", "filing", "persist"].includes(slip)).map((slip) => [slip, word]);
    }),
  ),
);

function corrected(word: string): string {
  return TYPOS.get(word) ?? word;
}

/** Words and commas, each between single spaces. */
function spaced(sentence: string): string {
  const spelled = SPELLINGS.reduce(
    (text, [short, full]) => text.replace(short, full),
    sentence.replace(/[a-z]+/g, corrected),
  );
  return ` ${spelled
    .replace(/,|[—–]| - /g, " , ")
    .replace(/[^a-z0-9а-я_',-]+/g, " ")
    .trim()} `;
}

function wholeWords(rules: readonly string[], flags = ""): RegExp {
  return new RegExp(`(?<![^ ])(?:${rules.join("|")})(?![^ ])`, flags);
}

const failedFix = wholeWords(Object.values(FAILED_FIX).flat());
const story = {
  remedy: wholeWords(STORY.remedy),
  trouble: wholeWords(STORY.trouble),
  somethingElse: wholeWords(STORY.somethingElse),
};
const notAReport = wholeWords(NOT_A_REPORT, "g");
const allWell = wholeWords(ALL_WELL);
const failedFixSpaced = wholeWords(Object.values(FAILED_FIX_SPACED).flat());
const failedFixUnspaced = new RegExp(Object.values(FAILED_FIX_UNSPACED).flat().join("|"));
