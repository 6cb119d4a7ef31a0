import { anywhere, closing, opening, upTo } from "../phrase.ts";
import { ADVERBS, ASKING, AUXILIARY, type Cues, WE, WE_ARE, WHETHER } from "./vocabulary.ts";

const NOBODY = "(nobody|no one|none of us|neither of us)";
const SETTLE = "(decide|figure out|work out|settle|determine|resolve|pin down|nail down|agree( on)?|choose|establish)";
const SETTLED =
  "(decided|figured( that| it)? out|worked( that| it)? out|settled|determined|resolved|answered|pinned( that| it)? down" +
  "|nailed( that| it)? down|agreed|established|confirmed|clarified|chosen)";
const OPEN =
  "(unclear|unknown|undecided|unresolved|unanswered|unsettled|uncertain|undetermined|up in the air|tbd|tbc|in doubt" +
  "|to be (determined|decided|confirmed|seen)|an unknown|up for debate|any(one|body)'s guess|a (big )?question mark)";
const NOT_CLEAR = `not (yet |at all |entirely |really )?(been )?(clear|obvious|known|certain|${SETTLED})`;
const QUITE = `${ADVERBS}(yet |quite |entirely |at all |completely |too |exactly )?`;
const ABOUT = `(yet |to me |to us |at all |for sure |out )?((about|on|of|over|as to) )?${WHETHER}`;
/** "I don't know why I said that" leaves nothing open. */
const NOT_MUSING =
  "(?! (i (said|did|wrote|thought|was|am \\S+ing|am so|keep|bother|always|ever|put|left|(?!need )\\S+ed)|(they|he|she|people) (do it|did|manage)" +
  "|time it is|(the )?(time|day|week|year) (goes|went)|else to say|happy|much i|you (can|heard|know)|that (noise|came from)|i could|we could) )";
const SPEAKER = `(${WE} |^)${ADVERBS}`;
/** Looks back for a sentence that began as a question. */
const AFTER_ASKING = `(?<=^${ASKING} .{1,300})`;

/** Something left unresolved. */
export const QUESTION_CUES: Cues = {
  leads: [
    // The speaker does not know: "I'm not sure whether", "I keep wondering".
    anywhere(
      `(${WE_ARE} |^)${ADVERBS}(not ${QUITE}(sure|certain|clear)|unsure|uncertain|undecided|unclear|curious) ${ABOUT}${NOT_MUSING}`,
      `${WE_ARE} ${ADVERBS}((unsure|undecided|not sure|in the dark) (about|on)|torn|in two minds|on the fence|stuck on ${WHETHER})`,
      `${SPEAKER}(do not|can not) ${ADVERBS}(yet )?(know|tell|say) ${ABOUT}${NOT_MUSING}`,
      `(${WE} ${ADVERBS}have (got )?|^(still )?)no (idea|clue|sense) ${ABOUT}${NOT_MUSING}`,
      `(${WE} (still |do |keep |am |am still |are |are still |have been )?|^(still )?)wonder(ing)? ${ABOUT}${NOT_MUSING}`,
      `${WE} keep (asking (myself|ourselves)|going back and forth)|${WE_ARE} ${ADVERBS}(going back and forth|debating|puzzling over)`,
      `${WE} (still (do not|can not) (understand|see|get)|need to know|would (love|like) to know|wish i knew) ${WHETHER}`,
      `(what|thing|part|bit) (that )?${WE} ${ADVERBS}(do|can|am|are) not ${upTo(1)}(know|understand|get|sure|tell|answer) ${upTo(2)}is`,
      `(what|thing that) (is )?${ADVERBS}(puzzl|bugg?|nagg?|bother)(es|s|ing) (at )?me is ${WHETHER}`,
    ),
    // We have not settled it: "we haven't worked out".
    anywhere(
      `${SPEAKER}((have ${ADVERBS}not|never) ${QUITE}${SETTLED}|can not ${QUITE}(${SETTLE}|make up my mind))`,
      `${SPEAKER}((need to|have to|have got to|must) ${SETTLE} (${ABOUT}|between)|have yet to ${SETTLE})`,
      `${WE_ARE} ${ADVERBS}(trying to ${SETTLE}|waiting to (hear|learn|see|find out)) ${WHETHER}`,
      `${WE} ${ADVERBS}(do not have an|have no|need an) answer (yet )?(on|to|for|about)`,
    ),
    // Nobody has: "it's unclear whether", "it remains to be seen".
    anywhere(
      `${NOBODY} ${ADVERBS}(knows|seems to know|can (say|tell)( me| us)?|is (sure|clear)) ${ABOUT}`,
      `${NOBODY} (has|is) ${ADVERBS}(yet )?(${SETTLED}|said|told (me|us)) ${ABOUT}`,
      `(is |remains |^)${ADVERBS}(${OPEN}|${NOT_CLEAR}|(hard|too (early|soon)) to (say|know|tell)) ${ABOUT}`,
      "(it )?remains to be seen|the jury is (still )?out",
      `(there is |^)${ADVERBS}(no (word|answer|decision|agreement|consensus|clarity)|(some )?(doubt|uncertainty|debate)) ${ABOUT}`,
      "(there is |^)(still )?(a (big )?question mark|no (answer|decision|agreement) yet) (over|on|about)",
      "(raises|begs|leaves) the question|there is (still |also )?the (question|matter|issue) of",
      `(big|main|real|one|another|biggest|remaining|other) (unknown|uncertainty|loose end|unresolved \\S+) ${upTo(3)}(is|${WHETHER})`,
      `what (is|remains) ${ADVERBS}(${OPEN}|open|${NOT_CLEAR}) ${upTo(2)}is`,
    ),
    opening(`(still )?(${OPEN}|open|to (decide|resolve|figure out))(?= ${ASKING} )`),
    // A choice, asked aloud: "should we rent or buy".
    opening(
      `(should|shall|do) ${WE}(?= ${upTo(14)}or )|should (we|the|it)(?! (go on|move on|start) )`,
      "how (do|will|should|are) we(?! (get here|doing) )|who (is going to|will|should) (own|pay|cover|handle|run|maintain)",
    ),
  ],
  marks: [
    anywhere(
      `(is|are|remains?) still (very much )?(${OPEN}|a mystery|${NOT_CLEAR})|remains? ${OPEN}`,
      "(is|are) (up in the air|tbd|undecided|unresolved|yet to be (decided|determined|settled))",
      `(has|have) (still )?(not (yet )?been|yet to be) ${SETTLED}|still needs? (deciding|an answer|answering|to be ${SETTLED})`,
    ),
    opening(`${WHETHER} ${upTo(20)}is ${ADVERBS}(${OPEN}|open|${NOT_CLEAR})`),
  ],
  tags: closing(
    `(that|this|it|which) (one |part |bit )?(is|has|remains) ${ADVERBS}(${OPEN}|${NOT_CLEAR})( yet| to me)?`,
    `(that|this) (one |part |bit )?(is still open|(still )?needs (an answer|answering|deciding|settling|resolving))`,
    `${NOBODY} ${ADVERBS}(knows|(has|is) ${ADVERBS}(${SETTLED}|said|told (me|us))|can (say|tell me))( that| it)?( yet)?`,
    `${WE} ${ADVERBS}(do not have an|have no|need an) answer( (on|to|for) (that|it|this)( one)?)?( yet)?`,
    `${WE} ${ADVERBS}(have not ${QUITE}${SETTLED}( that| it)?|can not decide|keep going back and forth( on (that|it))?)( yet)?`,
    `(not sure|no idea|no answer|${WE} do not know( that)?) yet|we ${ADVERBS}do not know|still (${OPEN}|no (answer|idea|word))`,
    "(?<!(is|was) )(tbd|to be (determined|decided))|(that )?remains to be seen|the jury is (still )?out",
    // After a question, any shrug will do.
    `${AFTER_ASKING}(${WE} ${ADVERBS}(${AUXILIARY} )?)?${ADVERBS}((have )?no (idea|clue)|not (sure|know|tell|say)|unsure|unclear|unknown)( that)?( yet)?`,
    `${AFTER_ASKING}((hard|too (early|soon)) to (say|tell|know)|beats me|we need to find (that )?out|who knows|i wonder|(i )?wish i knew|good question)( yet)?`,
  ),
};
