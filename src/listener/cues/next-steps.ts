import { anywhere, closing, opening, upTo } from "../phrase.ts";
import { ADVERBS, type Cues, DEADLINE, ERRAND, WE, WE_ARE } from "./vocabulary.ts";

/** Turns of speech and passing needs, which borrow the wording of a promise: "I have to say", "I'll be honest". */
const NOT_WORK =
  "(?!(say|admit|confess|agree|disagree|mention|point out|stress|add that|be|bet|wager|grant|hand it|give (you|it|them) " +
  "(that|credit)|tell you|spare you|never|not|always|laugh|cry|sneeze|cough|yawn|pee|breathe|sit|stretch|think|wonder|see" +
  "|assume|guess|suppose|apologi[sz]e for|have (been|had|left|missed|\\S+ed|\\S+en)|keep (reading|going|reminding)|stop (saying|mumbling)" +
  "|(get|grab|make|have|need) (a|some|another|more|my) (coffee|tea|water|drink|snack|break|minute|second|moment|glasses)" +
  "|take a (break|breath|sip|moment)|read (this|that|it) (out|aloud|again|back)|scroll|skim|squint|slow down|come back to|miss|love|like) )";
const WORK = `${ADVERBS}${NOT_WORK}\\S+`;
const SOON = `(?=${upTo(24)}${DEADLINE} )`;
const NOT_A_PERSON = "(?!(it|that|this|there|which|they|you|the|an?|each|every) )";

/** Work to be done. */
export const NEXT_STEP_CUES: Cues = {
  leads: [
    // Owing it.
    anywhere(
      `${WE} ${ADVERBS}(will )?(need to|have to|have got to|got to|must|had better|would better|better) ${WORK}`,
    ),
    anywhere(
      `${WE} ${ADVERBS}(should|ought to|am supposed to|promised to|said i would) ${ADVERBS}(${ERRAND}|${SOON}${WORK})`,
    ),
    opening(`(still |really )?(need to|got to|have to) ${WORK}`, `(must|should|better) ${ADVERBS}${ERRAND}`),
    anywhere(
      `(someone|somebody|one of us) ${ADVERBS}(needs to|has to|has got to|should|must|will have to|ought to) ${WORK}`,
    ),
    anywhere(
      `${WE} ${ADVERBS}owe (?!(it|my|our|a lot|so much|everything) )\\S+`,
      `(it is on me|my job is|it is my job|my homework is) to`,
    ),
    anywhere(`(first|next) thing ${upTo(4)}is (to )?${ERRAND}|next (up|on my list) is (to |\\S+ing )?\\S+ing`),
    // Promising it.
    anywhere(`(i will|i shall|i am going to|i (plan|intend) to|i am planning to) ${WORK}`),
    anywhere(
      `(we will|we are going to|lets|let me) ${ADVERBS}(go (and )?)?(${ERRAND}(?! (my (place|notes|glasses)|where|what|if this|you|it a day|through|that again|this again) )|${SOON}${WORK})`,
    ),
    anywhere(`${WE} (want|would like|aim|hope) to (${SOON}${WORK}|(have|get) ${upTo(5)}\\S+(ed|ne|nt) (by|before))`),
    opening(`${upTo(2)}${DEADLINE} ${upTo(1)}(${WE} (want|would like|aim) to|${WE_ARE} \\S+ing)`),
    anywhere(
      `${WE_ARE} ${SOON}(calling|sending|e ?mailing|meeting|booking|submitting|drafting|finishing|seeing|writing)`,
    ),
    // Not forgetting it.
    anywhere(
      `remind me ${upTo(3)}(to|about)|note to self|do not (let (me|us) )?forget (to|about|the)|must not forget|must remember`,
    ),
    opening(`remember to|make a note to|make sure (to|${WE})|be sure to`),
    // Giving it to somebody.
    opening(
      `${NOT_A_PERSON}\\S+ (\\S+ )?(will|is going to|needs to|has to|should|can|is to) ${SOON}${ERRAND}`,
      `(ask|get|tell|remind) (?!(me|you|ready|back|used) )${upTo(2)}\\S+ to ${ERRAND}`,
    ),
    opening(`${SOON}${ERRAND}(?! (is|was|are|were|of|from|came|went|said|\\S+ (is|was|are|were)) )`),
  ],
  marks: [
    anywhere(
      `(needs?|has|have) (to be|to get) (\\S+ed|done|sent|written|paid|redone) ${upTo(4)}${DEADLINE}|needs? to (go out|happen) ${upTo(4)}${DEADLINE}`,
    ),
    anywhere(`still needs? (to be (\\S+ed|done|sent|written|paid)|\\S+ing)|needs \\S+ing ${upTo(3)}${DEADLINE}`),
  ],
  tags: closing(
    `that( one)? is on me|(that is|that goes|put that|add that) (on|to) (my|the) list|i will (do|handle|take) (that|it) ${upTo(2)}${DEADLINE}`,
  ),
};
