import { anywhere, closing, opening, upTo } from "../phrase.ts";
import { ADVERBS, type Cues, WE } from "./vocabulary.ts";

const MAYBE = "(maybe|perhaps|possibly)";
const MIGHT = "(would|might|could|may)";
const APPEALING =
  "(nice|nicer|cool|fun|neat|great|good|better|best|interesting|useful|helpful|handy|lovely|clever|smart|smarter" +
  "|easier|simpler|cheaper|amazing|awesome|brilliant|wise|sensible|cute|funny|a good idea|an idea)";
const WAY =
  "(option|possibility|alternative|approach|way|angle|route|thought|solution|fix|workaround|trick|twist|variation" +
  "|direction|experiment|compromise|tack|thing to try|middle ground)";
const NOT_A_PROPOSAL =
  "(?!(not|never|have \\S+(ed|en|ne)|have (sworn|been|had|thought)|hardly|barely|hear|see (the|that|it|how|why)|smell" +
  "|feel|tell|say|argue|swear|be (wrong|mistaken|here)|go on|do with|use a (break|coffee|drink|nap)|eat|sleep|murder) )";

/** A possibility put forward. */
export const IDEA_CUES: Cues = {
  leads: [
    // Supposing.
    anywhere("(?<!(the|a|of|with|those|these|big) )what if(?! (analysis|scenarios?|questions?|games?) )"),
    opening(
      "(just |lets )?(suppose|supposing|imagine|picture|say) (that )?(if|we|i|instead)",
      "supposing|picture this",
    ),
    opening(
      `(just )?(suppose|imagine) (?!(my|that|being|how|what) )${upTo(6)}(could|had|were|got|came|that|where|\\S+ed)`,
    ),
    anywhere(`what would happen if ${WE}|how would it be if|what (do you )?say we|who says we`),
    // Suggesting.
    anywhere("(how|what) about (if|we|i|instead|an?|some|just|maybe|\\S+ing)"),
    anywhere(`why do not ${WE}|(?<!(see|know|sure|is) )why not(?! (indeed|eh|i|it|you) )`),
    opening(`(could|can|might) (not )?we ${ADVERBS}(maybe|perhaps|just|try|instead|also|not)`, "could (not )?we"),
    anywhere(
      `i (would )?${ADVERBS}(suggest|propose)|i am (tempted to|toying with|playing with the idea|picturing|imagining)`,
    ),
    anywhere(`i (am|was) thinking (that )?(maybe|we|i could|of \\S+ing)|it (just )?occurs to me (that )?${WE}`),
    anywhere(`(lets|${WE} should) ${ADVERBS}(try|consider|experiment with|explore|think about \\S+ing)`),
    // Could and might.
    anywhere(`${WE} ${ADVERBS}could ${NOT_A_PROPOSAL}\\S+`, `${WE} (can|might) (always|also|even|instead)`),
    anywhere(`${WE} (might|may) ${ADVERBS}(try|consider|want to|be able to|offer|add|use|do|make|get away with)`),
    anywhere(`you could (also|even|always|maybe|try|have|make|add|put|do|let|turn|give)`),
    anywhere(
      `${MAYBE} ${WE} ${ADVERBS}(could|can|should|might|ought to|just|try|do|add|make|use|offer|let|put)(?! have \\S+(ed|en) )`,
    ),
    opening(
      `${MAYBE} (try|add|make|use|offer|let|put|give|turn|start|open|move|split|swap|have|do|instead|an?|some kind of)(?! (bit|little|few) )`,
    ),
    anywhere(`${MAYBE} ${upTo(6)}(could|should) ${NOT_A_PROPOSAL}\\S+`),
    anywhere(
      "(could|might) (double as|become|turn into|serve as|be turned into|be reused|work (well )?as)",
      "could (also|even|maybe|perhaps|instead)",
    ),
    opening(
      "alternatively|or (maybe|perhaps|else we|we)|worth (trying|considering|exploring)",
      "(might|could) (try|add|do|make)",
    ),
    // Weighing.
    anywhere(`${MIGHT} (not it |it |it not )?${ADVERBS}be ${ADVERBS}(so |quite |pretty )?${APPEALING} (if|to)`),
    anywhere(`(might|may|could|would) (it )?be worth|it is worth (trying|considering|exploring)`),
    anywhere(
      `(it|that) (might|could|would) (help|work|make sense|pay) (if|to)|there (might|could|may) be (room|a case|a way|scope|a market)`,
    ),
    anywhere(`(one|another|an|a|the other) ${upTo(2)}${WAY} ${upTo(6)}(${MIGHT} be|is (to|that we|just|\\S+ing))`),
    anywhere(
      `(one|another) thing ${WE} ${MIGHT}|there is (always|also) the (option|possibility) of|nothing stopping us`,
    ),
    opening(
      `(here is|just|i (just )?(have|had)) (a|another) ${upTo(1)}thought(?! (of|about) )`,
      `(random|wild|crazy|quick|another|one) thought|another (option|possibility)(?! (is|was) )`,
    ),
    anywhere("(just )?spitballing|(just )?throwing (this|it) out there|off the top of my head (we|maybe)|hear me out"),
  ],
  marks: [],
  tags: closing(
    `((that|it|which) )?(might|could) ${ADVERBS}(be (quite |pretty |really )?${APPEALING}|work( well| too)?|help|do the trick)`,
    `(that|which) would be ${APPEALING}|((that|it) )?(is |might be |could be )?worth (a (try|shot|go|thought)|trying|considering|exploring)`,
    `(that )?(is|would be|could be|might be) (an|one|another) (option|possibility)|(that is|is) a possibility|just a thought`,
  ),
};
