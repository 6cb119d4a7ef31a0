import type { Lane } from "../lanes.ts";
import { anywhere, closing, type Phrase, whole } from "../phrase.ts";
import { DECISION_CUES } from "./decisions.ts";
import { IDEA_CUES } from "./ideas.ts";
import { NEXT_STEP_CUES } from "./next-steps.ts";
import { QUESTION_CUES } from "./questions.ts";
import type { Cues } from "./vocabulary.ts";

export interface Cue {
  readonly lane: Lane;
  /** Its offset in the phrase's `plain`. */
  readonly at: number;
}

/** Where two cues start at one word, the earlier lane wins: "I'll go with" is a decision before it is a promise. */
const LANES: readonly (readonly [Lane, Cues])[] = [
  ["questions", QUESTION_CUES],
  ["decisions", DECISION_CUES],
  ["next_steps", NEXT_STEP_CUES],
  ["ideas", IDEA_CUES],
];

/** After these, a cue is somebody else's words, a habit or a memory. */
const NOT_MEANT = anywhere(
  "(?<!(i|we|that|as|like) )(says|said|reads|asks|writes|wrote|sings|shouts|shouted|yelled|whispers|quotes?|titled|entitled)",
  "(is|was) called|(starts|begins|opens|ends) with|the (phrase|words?|line|slogan|lyric|title|headline|motto)( is| goes)?(?= (what|why|how|i|we|lets|do) )",
  "used to|back (then|when|in)|(years?|months?|decades?) ago|as a (kid|child|student)|when (i|we) (was|were)|in those days",
  "^(usually|sometimes|normally|often)|whenever|every (time|day|morning|night|year)|last (year|summer|winter|spring|autumn)",
);
/** Straight after these, a cue is a condition, a wish, a denial or part of a noun: "if we decided to", "all I need to". */
const NOT_ASSERTED = closing(
  "if|unless|when|until|whether|before|once|wish|as though|than|glad|lucky|how|why|where|everything|all|best|least|most",
  "(is|are|was) (also )?the (?!(thing|plan|deal) )\\S+",
  "(not|never) (think|believe|say|saying|mean|sure|like)( that)?|doubt( that)?|(did|do|does|have|had|would|not)",
);
/** A lead followed by these alone has not yet said anything. */
const SAYS_NOTHING = /^(?:(?:to|that|it|this|on|the|an?|we|i|so|then|and|about|do|go|is|one|though|anyway) )*$/;
const ACTS_ON_IT = closing("(to|will|should|must|could|lets) (?!(do|go) )\\S+ (it|that|this)");
const BARE_LEAD = whole("(i|we) (need to|have to|could|should)|lets go with");

/** The cue that settles which lane a phrase belongs in: a closing tag, or else the first that is meant. */
export function naturalCue(phrase: Phrase): Cue | undefined {
  const tag = tagOf(phrase);
  if (tag && tag.at > 0) return { ...tag, at: 0 };
  return cuesIn(phrase).find(({ end, isLead, at }) => !isLead || saysSomething(phrase, at, end));
}

/** Whether a phrase starts a note and stops short of its point: "We decided to". */
export function isUnfinishedCue(phrase: Phrase): boolean {
  const [first] = cuesIn(phrase);
  if (!first) return BARE_LEAD.test(phrase.plain);
  return first.at === 0 && first.isLead && !saysSomething(phrase, first.at, first.end);
}

export function tagOf({ plain }: Phrase): Cue | undefined {
  const tags = LANES.flatMap(([lane, cues]) => {
    const at = cues.tags.exec(plain)?.index;
    return at === undefined || NOT_MEANT.test(plain.slice(0, at)) ? [] : [{ lane, at }];
  });
  return tags[0];
}

function cuesIn({ plain }: Phrase): (Cue & { readonly end: number; readonly isLead: boolean })[] {
  const found = LANES.flatMap(([lane, { leads, marks }]) =>
    [...leads, ...marks].flatMap((rule) => {
      const match = rule.exec(plain);
      return match ? [{ lane, at: match.index, end: match.index + match[0].length, isLead: leads.includes(rule) }] : [];
    }),
  );
  const isMeant = (before: string): boolean => !NOT_MEANT.test(before) && !NOT_ASSERTED.test(before);
  return found.filter(({ at }) => isMeant(plain.slice(0, at))).sort((a, b) => a.at - b.at);
}

/** Some leads take in their verb, and then "it" is enough: "I need to rewrite it". */
function saysSomething({ plain }: Phrase, at: number, end: number): boolean {
  return !SAYS_NOTHING.test(plain.slice(end)) || ACTS_ON_IT.test(plain.slice(at));
}
