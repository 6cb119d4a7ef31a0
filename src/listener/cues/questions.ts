import { anywhere, closing, opening, upTo } from "../phrase.ts";
import { ADVERBS, ASKING, type Cues, WE, WE_ARE, WHETHER } from "./vocabulary.ts";

const NOBODY = "(nobody|no one|none of us|neither of us)";
const SETTLE = "(decide|figure out|work out|settle|determine|resolve|pin down|nail down|agree( on)?|choose|establish)";
const SETTLED =
  "(decided|figured( that| it)? out|worked( that| it)? out|settled|determined|resolved|answered|pinned down" +
  "|nailed down|agreed|established|confirmed|clarified|chosen)";
const OPEN =
  "(unclear|unknown|undecided|unresolved|unanswered|unsettled|uncertain|undetermined|up in the air|tbd|tbc" +
  "|to be (determined|decided|confirmed|seen)|an unknown|up for debate|anyone's guess|anybody's guess|a question mark)";
const QUITE = `${ADVERBS}(yet |quite |entirely |totally |at all |completely |too |exactly )?`;
const ABOUT = `(yet |to me |to us |at all |for sure )?((about|on|of|as to) )?${WHETHER}`;
/** "I don't know why I said that" leaves nothing open. */
const NOT_MUSING =
  "(?! (i (said|did|wrote|thought|was|am (telling|saying|so)|keep|bother|always)|(they|he|she|people) (do it|did|manage)|time it is|else to say) )";

/** Something left unresolved. */
export const QUESTION_CUES: Cues = {
  leads: [
    // The speaker does not know.
    anywhere(
      `(${WE_ARE} |^)${ADVERBS}(not ${QUITE}(sure|certain|clear)|unsure|uncertain|undecided|unclear) ${ABOUT}${NOT_MUSING}`,
    ),
    anywhere(
      `${WE_ARE} ${ADVERBS}(unsure|undecided|not sure) (about|on)|${WE_ARE} ${ADVERBS}(torn|in two minds|on the fence)`,
    ),
    anywhere(`(${WE} |^)${ADVERBS}(do not|can not) ${ADVERBS}(yet )?(know|tell) ${ABOUT}${NOT_MUSING}`),
    anywhere(`(${WE} ${ADVERBS}have (got )?|^(still )?)no (idea|clue) ${ABOUT}${NOT_MUSING}`),
    anywhere(
      `(${WE} (still |do |keep |am |am still |are |are still )?|^(still )?)wonder(ing)? (about )?${WHETHER}${NOT_MUSING}`,
    ),
    anywhere(
      `${WE} keep (asking (myself|ourselves)|going back and forth)|${WE_ARE} ${ADVERBS}(going back and forth|debating|puzzling over)`,
    ),
    anywhere(`${WE} (still (do not|can not) (understand|see|get)|need to know) ${WHETHER}`),
    anywhere(
      `(what|thing|part|bit) (that )?${WE} ${ADVERBS}(do not|can not|am not|are not) ${upTo(1)}(know|understand|get|sure|tell) ${upTo(2)}is`,
    ),
    // It has not been settled.
    anywhere(
      `(${WE} |^)${ADVERBS}(have ${ADVERBS}not|never) ${QUITE}${SETTLED}`,
      `${WE} ${ADVERBS}can not ${QUITE}${SETTLE}`,
    ),
    anywhere(`${WE} ${ADVERBS}(need to|have to|have yet to|have got to|must) ${SETTLE} (${ABOUT}|between)`),
    anywhere(
      `${WE_ARE} ${ADVERBS}trying to ${SETTLE} ${WHETHER}`,
      `${WE} ${ADVERBS}(do not have an|have no|need an) answer (on|to|for|about)`,
    ),
    anywhere(
      `${NOBODY} ${ADVERBS}(knows|can (say|tell)( me| us)?|is (sure|clear)|(has|is) ${ADVERBS}(yet )?(${SETTLED}|said|told (me|us))) ${ABOUT}`,
    ),
    anywhere(
      `(is |remains |^)${ADVERBS}(${OPEN}|not ${QUITE}(clear|obvious|known|${SETTLED})|hard to (say|know|tell)) ${ABOUT}`,
    ),
    anywhere(
      `(it )?remains to be seen|the jury is (still )?out|no (decision|answer|word) yet|there is (still )?(a question mark|no (answer|decision|agreement)) (over|on|about)`,
    ),
    anywhere(
      `(big|main|real|one|another|biggest|remaining) (unknown|uncertainty|mystery|puzzle) ${upTo(3)}(is )?${WHETHER}`,
    ),
    anywhere(
      `what is ${ADVERBS}(${OPEN}|open|not clear) ${upTo(2)}is|(raises|begs|leaves) the question|there is (still |also )?the question of`,
    ),
    opening(`(still )?(${OPEN}|open)(?= ${ASKING} )`),
    // A choice, asked aloud.
    opening(
      `(should|shall|do) ${WE}(?= ${upTo(14)}or )`,
      "should we",
      `how (do|will|should|are) we(?! (get here|doing) )|who (is going to|will|should) (own|pay|cover|handle|run|maintain)`,
    ),
  ],
  marks: [
    anywhere(
      `(is|are|remains?) still (very much )?(${OPEN}|a mystery|not (clear|known|${SETTLED}))|remains? ${OPEN}|(is|are) (up in the air|tbd|undecided|unresolved)`,
    ),
    anywhere(
      `(has|have) (still )?(not (yet )?been|yet to be) ${SETTLED}|still needs? (deciding|an answer|answering|to be ${SETTLED})`,
    ),
    opening(`${WHETHER} ${upTo(20)}is ${ADVERBS}(${OPEN}|open|not (yet )?(clear|known|${SETTLED}))`),
  ],
  tags: closing(
    `(that|this|it|which) (one |part |bit )?(is|remains) ${ADVERBS}(${OPEN}|not (yet )?(clear|known|${SETTLED}))( yet| to me)?|(that|this) (one )?is still open`,
    `${NOBODY} ${ADVERBS}(knows|(has|is) ${ADVERBS}(${SETTLED}|said|told (me|us))|can (say|tell me))( that| it)?( yet)?`,
    `${WE} ${ADVERBS}(do not have an|have no|need an) answer( (on|to|for) (that|it|this)( one)?)?( yet)?`,
    `${WE} ${ADVERBS}(have not ${QUITE}${SETTLED}( that| it)?|can not (decide|tell|say))( yet)?|(?<=^${ASKING} .{1,300})(no (idea|clue)|not sure|${WE} ${ADVERBS}do not know( that)?)( yet)?`,
    `(not sure|no idea|${WE} do not know( that)?) yet|we ${ADVERBS}do not know|(still )?(tbd|to be (determined|decided))|still (unknown|unclear|undecided|unresolved)`,
  ),
};
