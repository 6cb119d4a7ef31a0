import { says, until, withoutMatches } from "./nudge/matching.ts";
import { saysSoInAnotherLanguage } from "./nudge/other-languages.ts";
import { reportIn } from "./nudge/report.ts";
import { DEEDS, SIGNS, SOLVED } from "./nudge/signs.ts";
import { ownWords } from "./nudge/spelling.ts";
import { VERDICTS } from "./nudge/verdicts.ts";

/** Whether a user's message says that an earlier fix did not hold. */
export function saysFixDidNotHold(message: string): boolean {
  const text = ownWords(message);
  const report = reportIn(text);
  return says(VERDICTS, after(SOLVED, report)) || tellsTheStory(report) || saysSoInAnotherLanguage(text);
}

/** The more surely something was tried as a remedy, the less it takes to show that it failed. */
function tellsTheStory(report: string): boolean {
  const outcome = withoutMatches(DEEDS, after([...SOLVED, ...SIGNS.success], report), ",");
  const ends = (...signs: readonly string[][]): boolean => says(signs.flat(), outcome);
  const { remedy, action, asBefore, same, goesOn, trouble, contrast, otherMatter } = SIGNS;

  if (!ends(asBefore, same, goesOn, trouble, contrast) || says(otherMatter, report)) return false;
  if (says(remedy, report)) return true;
  if (!says(action, report)) return ends(asBefore) && ends(trouble, contrast);
  return ends(asBefore, same) || [goesOn, trouble, contrast].filter((sign) => ends(sign)).length > 1;
}

/** What follows the last clause of good news, since the user's last word counts. */
function after(goodNews: readonly string[], report: string): string {
  const rest = withoutMatches(
    goodNews.map((rule) => `(?:${rule})${until("but|and|yet|until|except|then|though")}`),
    report,
    "\n",
  );
  return ` ,${rest.slice(rest.lastIndexOf("\n") + 1)}`;
}
