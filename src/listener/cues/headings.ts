import { LANE_NAME } from "../lanes.ts";
import { closing, opening, upTo, whole } from "../phrase.ts";

// The ways to name a lane. `named.ts` judges whether what follows is a note.

const ADJECTIVES =
  "((another|one|more|other|new|next|first|second|third|last|final|firm|official|executive|quick|rough|small|little" +
  "|tiny|big|bigger|biggest|key|main|real|major|important|urgent|immediate|concrete|obvious|crazy|wild|silly|random" +
  "|fun|half (baked|formed)|vague|possible|alternative|related|remaining|outstanding|unresolved|unanswered|lingering" +
  "|nagging|burning|tricky|separate|further|only|very|still|logical|basic|core|design|product|side|bonus) ){0,3}";
/** Any word or two that narrow a name, as in "pricing question", but none that judge or own it. */
const QUALIFIERS =
  "((?!(an?|the|no|not|any|some|every|each|that|this|what|which|whose|his|her|their|your|my|our|its|i|we|you|it|of|in" +
  "|at|is|was|good|bad|great|nice|terrible|awful|tough|hard|fair|wrong|right|better|best|worst|general|clear|same" +
  "|interesting|excellent|brilliant|lovely|stupid|trick|rhetorical|\\S+'s) )\\S+ ){1,2}";
const ARTICLE = "((an?|the|my|our|this) )?";
const LIST = "( (list|lane|section|pile|column|log|bucket|item|entry))?";

/** What may trail a lane's name without being part of the note. */
const ASIDES = [
  "for (later|me|us|you|now|myself|the (list|record|team|pile|notes))",
  "here|then|though|now|made|taken|number \\S+|(one|two|three)(?= (is|we|i) )|before i forget|(?<=decision )time",
  "to (park|add|consider|resolve|answer|settle|come back to|think about|explore|log|note|record|revisit|flag|try)",
  "(that is |that remains )?(still )?(open|unanswered|outstanding)(?= (is|here) )|that is still (open|unanswered)",
  "(that )?(i|we) (still )?(have|had|keep (having|asking|coming back to))(?! (to|\\S+ed|an?|the|no) )",
  "(that )?(i|we) (still )?(can not|have not|need to|have to) (answer|answered|resolve|resolved|settle|shake)( yet)?",
  "(that )?(remains|is bugging me|nags at me)|on my mind",
];
const ASIDE = `( (${ASIDES.join("|")})){0,3}`;
const NAME = `${LANE_NAME}${LIST}${ASIDE}`;

const PLEASE =
  "((for the record|please|can you|could you|lets|i want to|i would like to|i will|let me|we should|just) )?";
const FILE =
  "(add|note|log|record|put|file|capture|write|jot|mark|save|park|flag|stick|pop|chuck|throw|create|register|enter" +
  "|list|tag|minute|track|raise|float|throw out|take down|make a note of)";
export const THIS = "(this|that|it|one|this one|that one|the following)";
const AS = "(as|under|in|on|to|into|onto|with)";

/** "Log a decision", "put this under open questions", "this one goes under ideas". */
export const FILING = [
  `${PLEASE}${FILE} (${THIS} )?(down )?(${AS} )?${ARTICLE}${ADJECTIVES}${LANE_NAME}${LIST}( down)?${ASIDE}`,
  `${PLEASE}(make|call|count|consider|take|treat) ${THIS} (as )?${ARTICLE}${ADJECTIVES}${NAME}`,
  `${THIS} (goes|belongs|can go|should go) ${AS} ${ARTICLE}${NAME}`,
  `((this is |here is )?(another one|another|one|something)) for ${ARTICLE}${NAME}`,
].map((wording) => opening(wording));

/** "Here's a question", "I've got an idea", "as a next step". */
export const ANNOUNCING = [
  `(here is|here comes|(i|we) (also |still )?have( got)?|i (have )?(just )?had|got|just|there is (still|also))` +
    ` (an?|another|one( more)?|my|our|this) (${ADJECTIVES}|${QUALIFIERS})${NAME}`,
  `(here is|here are|there is still) the ${ADJECTIVES}${NAME}`,
  `(that|this|which) (gives me|raises|leaves( us with)?|brings up) (an?|another|one|the) ${ADJECTIVES}${NAME}`,
  `(how about this for|as(?! a reminder )|this is|there is|i am (making|taking|logging|noting|adding)) (an?|another|one) ${ADJECTIVES}${NAME}`,
  `(i|we) have (made|reached|come to|taken) (an?|my|our|the) ${ADJECTIVES}${NAME}`,
  `it (is|remains) (still )?an (?=open )${NAME}`,
  `(for|under|as for|in terms of) ${ARTICLE}(?=\\S+s |\\S+ \\S+s |${upTo(3)}(list|pile|log) )${NAME}`,
].map((wording) => opening(wording));

/** "Our next step is to", "another idea would be". */
export const EQUATING = [
  opening(
    `(i think )?(?<owner>(an?|the|my|our|your|\\S+'s) )?${ADJECTIVES}${NAME}( (for|on|from|after|about) ${upTo(2)}\\S+)?` +
      " (?<verb>is|are|remains|(would|could|might|will|should|has to) be)",
  ),
];

/** "Decision", "quick idea", "question for later". */
export const HEADING = [opening(`(for the record )?(an? )?${ADJECTIVES}${NAME}`)];
/** "Pricing question", which may as well be the start of a remark. */
export const QUALIFIED_HEADING = [opening(`(another |one |quick )?${QUALIFIERS}${NAME}`)];

/** "Add call the plumber to my next steps." */
export const WRAPPING = whole(`${PLEASE}${FILE} (down )?(?<body>.+?) (down )?${AS} ${ARTICLE}${LANE_NAME}${LIST}`);

/** "… that's a decision", "… put that under ideas". */
export const TRAILING = [
  `((and|so|but) )?((that|this|which|it)( one)? (is|remains|stays|would be|can be)|there is|is|remains) (still |just |only |now )?` +
    `(an?|another|one|my|our|the(?! idea )) ${ADJECTIVES}${NAME}`,
  `((and|so) )?${PLEASE}(${FILE}|call|count|consider|leave|(?<=\\S )make) ${THIS} (down )?(${AS} )?${ARTICLE}${ADJECTIVES}${NAME}`,
  `${THIS} (goes|belongs|can go|should go) ${AS} ${ARTICLE}${NAME}`,
  `(that is )?(another one|one|another) for ${ARTICLE}${NAME}`,
  `(?<!(is|was) )just an? ${ADJECTIVES}${NAME}`,
].map((wording) => closing(wording));
