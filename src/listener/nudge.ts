import { says, until, withoutMatches } from "./nudge/matching.ts";
import { saysSoInAnotherLanguage } from "./nudge/other-languages.ts";
import { reportIn } from "./nudge/report.ts";
import { DEEDS, SIGNS, SOLVED } from "./nudge/signs.ts";
import { ownWords, sentencesOf } from "./nudge/spelling.ts";
import { VERDICTS } from "./nudge/verdicts.ts";

/** Whether a user's message says that an earlier fix did not hold. */
export function saysFixDidNotHold(message: string): boolean {
  const text = ownWords(message);
  const sentences = sentencesOf(text);
  const report = reportIn(sentences);
  const statesAnything = /[a-z]/.test(report);
  return (
    (statesAnything && (givesAVerdict(report) || tellsTheStory(report))) || saysSoInAnotherLanguage(text, sentences)
  );
}

function givesAVerdict(report: string): boolean {
  return says(VERDICTS, after(SOLVED, report));
}

/** The more surely something was tried as a remedy, the less it takes to show that it failed. */
function tellsTheStory(report: string): boolean {
  const { remedy, action, tinkering, asBefore, goesOn, alike, trouble, contrast, otherMatter, success } = SIGNS;
  const latest = after([...SOLVED, ...success], report);
  const outcome = withoutMatches(DEEDS, latest, ",");
  const lasts = says([...asBefore, ...goesOn], outcome);
  const faintSigns = [alike, trouble, contrast].filter((sign) => says(sign, outcome)).length;

  if ((!lasts && faintSigns === 0) || says(otherMatter, report)) return false;
  // Trouble told after a remedy's success is another matter, unless something ties the two.
  if (says(remedy, report)) return lasts || says(contrast, outcome) || says(remedy, latest);
  if (says(tinkering, latest) && says(trouble, outcome)) return true;
  if (says(action, report)) return lasts || faintSigns > 1;
  return says(asBefore, outcome) && faintSigns > 0;
}

/** What follows the last clause of good news, since the user's last word counts. */
function after(goodNews: readonly string[], report: string): string {
  const rest = withoutMatches(
    goodNews.map((rule) => `(?:${rule})${until("but|and|yet|until|except|then|though")}`),
    report,
    "\n",
  );
  return rest.replace(/^.*\n/s, " ,");
}
