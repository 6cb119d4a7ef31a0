import { anywhere, closing, opening, upTo } from "../phrase.ts";
import { ADVERBS, type Cues, DEADLINE, ERRAND, WE, WE_ARE } from "./vocabulary.ts";

/** Turns of speech and passing needs borrow the wording of a promise: "I have to say", "I need to sneeze". */
const NOT_WORK = [
  "say|admit|confess|agree|disagree|mention|point out|stress|add that|be|bet|wager|grant|hand it|tell you|spare you",
  "give (you|it|them|him|her) (that|credit)|never|not|always|assume|guess|suppose|apologi[sz]e for|miss|love|like",
  "laugh|cry|smile|sneeze|cough|yawn|pee|breathe|sit|stretch|think|wonder|see|turn \\d+|scream|melt|lose|regret",
  "have (been|had|left|missed|lost|read|put|\\S+ed|\\S+en)|keep (reading|going|reminding)|stop (saying|mumbling)",
  "(get|grab|make|have|need|take) (a|some|another|more|my) (coffee|tea|water|drink|snack|break|minute|second|moment|glasses|breath|sip)",
  "read (this|that|it|the next \\S+) (out|aloud|again|back)|scroll|skim|squint|slow down|sound|seem|look (silly|like)",
];
const WORK = `${ADVERBS}(?!(${NOT_WORK.join("|")}) )\\S+`;
/** Looks ahead for a time by which it is to be done. */
const SOON = `(?=${upTo(24)}${DEADLINE} )`;
const NOT_HOUSEKEEPING = "(?! (my (place|notes|glasses)|where|what|if this|you|it a day|through|(that|this) again) )";
const A_NAME = "(?!(it|that|this|there|which|they|you|the|an?|each|every|people|everyone) )\\S+";
/** A verb that no list holds still shows itself by its place: "restart the job". */
const ORDER = `(${ERRAND}|(?!(is|was|in|on|at|for|by|of|to|with|from|after|before|until|marks|brings|\\S+(ing|ed|s)) )\\S+ (the|my|our))`;

/** Work to be done. */
export const NEXT_STEP_CUES: Cues = {
  leads: [
    // Owing it: "I need to", "someone should".
    anywhere(
      `${WE} ${ADVERBS}(will )?(need to|have to|have (still )?got to|got to|must|had better|would better|better) ${WORK}`,
      `${WE} ${ADVERBS}(should|ought to|am supposed to|am meant to) ${ADVERBS}(${ERRAND}|${SOON}${WORK})`,
      `${WE} (have )?(promised|said (i|we) would|told \\S+ (i|we) would) ${SOON}\\S+|${WE} (have )?promised to ${ERRAND}`,
      `(someone|somebody|one of us) ${ADVERBS}(needs to|has to|has got to|should|must|will have to|ought to) ${WORK}`,
      `${WE} ${ADVERBS}owe (?!(it|my|our|a lot|so much|everything) )\\S+|${WE} need (?!to )${upTo(3)}\\S+ to ${ERRAND}`,
      `(it is (on|down to|up to) me) to|i am on the hook (to|for)|(my|first|next) (job|homework|priority|plan for) ${upTo(3)}is to`,
      `(first|next) thing ${upTo(4)}is (to )?${ERRAND}|next (up|on (my|the) list) is (to|\\S+ing)|on my (list|plate) ${upTo(3)}is`,
    ),
    opening(`(still |really )?(need to|got to|have to) ${WORK}`, `(must|should|better|time to) ${ADVERBS}${ERRAND}`),
    // Promising it: "I'll", "let me … tonight".
    anywhere(
      `(i will|i shall|i am going to|i (plan|intend) to|i am planning to) ${WORK}`,
      `(we will|we are going to|lets|let me) ${ADVERBS}(go (and )?)?(${ERRAND}${NOT_HOUSEKEEPING}|${SOON}${WORK})`,
      `${WE} (want|would like|aim|hope|plan) to (${SOON}${WORK}|(have|get) ${upTo(5)}\\S+(ed|ne|nt) (by|before))`,
      `${WE_ARE} ${SOON}(calling|ringing|sending|e ?mailing|meeting|booking|submitting|drafting|finishing|writing)`,
    ),
    opening(`${upTo(2)}${DEADLINE} ${upTo(1)}(${WE} (want|would like|aim) to|${WE_ARE} \\S+ing)`),
    // Not forgetting it: "remind me to", "note to self".
    anywhere(
      `remind (me|us) ${upTo(3)}(to|about)|(note to self|mental note)|must (not forget|remember)`,
      "(do not (let (me|us) )?|can not )forget (to|about)|do not let (me|us) forget",
    ),
    opening(`remember to|make a note to|make sure (to|${WE}|someone)|be sure to`),
    // Handing it out: "Priya will send it by Friday", "ask Tom to check".
    opening(
      `${A_NAME} (will|is going to|needs to|has to|should|can|is to) ${SOON}${ERRAND}`,
      `(ask|get|tell|remind) (?!(me|you|ready|back|used) )${upTo(2)}\\S+ to ${ERRAND}`,
      `${SOON}${ORDER}(?! (is|was|are|were|of|from|came|went|said|\\S+ (is|was|are|were)) )`,
      `(first thing |by |on )?${DEADLINE}( morning| afternoon)? ${ORDER}`,
    ),
  ],
  marks: [
    anywhere(
      `(needs?|has|have) to (be (\\S+ed|done|sent|written|paid|redone)|go out|happen) ${upTo(4)}${DEADLINE}`,
      `still needs? (to be (\\S+ed|done|sent|written|paid)|\\S+ing)|needs? \\S+ing ${upTo(3)}${DEADLINE}`,
    ),
  ],
  tags: closing(
    "that( one)? is on me|(that is|that goes|put that|add that) (on|to) (my|the) list|that is my (job|homework)",
    `i will (do|handle|take) (that|it) ${upTo(2)}${DEADLINE}`,
  ),
};
