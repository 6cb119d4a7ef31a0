import { anywhere, closing, opening, upTo } from "../phrase.ts";
import { ADVERBS, type Cues, WE } from "./vocabulary.ts";

const MAYBE = "(maybe|perhaps|possibly|potentially)";
const MIGHT = "(would|might|could|may)";
const APPEALING =
  "(so |quite |pretty )?(nice|nicer|cool|fun|neat|great|good|better|best|interesting|useful|helpful|handy|lovely|clever" +
  "|smart|smarter|easier|simpler|cheaper|amazing|awesome|brilliant|wise|sensible|cute|funny|charming|elegant" +
  "|possible|an idea|an? (good|nice|fun|neat|cool|great|lovely) (idea|touch|twist|addition|way|experiment))";
const WAY =
  "(option|possibility|alternative|approach|way|angle|route|thought|solution|fix|workaround|trick|twist|variation" +
  "|direction|experiment|compromise|tack|avenue|strategy|proposal|concept|notion|thing to try|middle ground)";
const WEIGHING = "(trying|considering|exploring|a (try|shot|go|thought|punt))";

/** "Could" also tells what was once possible, and pads a figure of speech. */
const PROPOSED =
  "(?!(not|never|hardly|barely|only|have (\\S+(ed|en|ne)|sworn|had|thought|left|lost)|hear|see|smell|feel|tell|say" +
  "|argue|swear|be (wrong|mistaken|here|worse|right|late|anything|because|why|that)|go on|do with|eat|sleep|murder" +
  "|use a (break|coffee|drink|nap)|listen|watch|talk about|stare|sit here|kick|cry|afford|seem|look like|mean) )\\S+";
/** What a thing is proposed to do. */
const DESIGNED_TO =
  "(also|even|maybe|perhaps|instead|just|simply|double|become|turn into|serve|work|help|solve|offer|include|feature" +
  "|show|display|open|start|end|host|carry|let|send|give|live|sit|go (in|on|at|out|first)|come (with|in|first)" +
  "|run|use|have (an?|its|their)|get (an?|its|their)|be (an?|told|made|sold|built|shown|\\S+ed (as|into|by|in|with)))";

/** A possibility put forward. */
export const IDEA_CUES: Cues = {
  leads: [
    // Supposing: "what if", "imagine a".
    anywhere(
      "(?<!(the|a|of|with|those|these|big) )what if(?! (analysis|scenarios?|questions?|games?|anything) )",
      `what would (happen|it look like) if ${WE}|how would it be if|what (do you )?say we`,
    ),
    opening(
      `(just |lets )?(suppose|supposing|imagine|picture|say) (that )?(if|${WE}|instead)`,
      "(just )?(suppose|supposing|imagine|picture) (an?|the|each|every|all|this|having|there|people|users|our)(?! (look|surprise|shock|horror) )",
    ),
    // Suggesting: "how about", "why don't we", "I'm tempted to".
    anywhere(
      "(how|what) about (if|we|i|instead|an?|some|just|maybe|\\S+ing)",
      `why do not ${WE}|(?<!(see|know|sure|is) )why not(?! (indeed|eh|i|it|you|he|she|they) )`,
      `(no reason|nothing to say|who says) (why )?${WE} (could|can|should) not|(nothing|what is) stopping (us|me)`,
      `have (we|you) (considered|thought (of|about))|i wonder if ${WE} (could|might)|wondering (if ${WE} could|about \\S+ing)`,
      `i (would )?${ADVERBS}(suggest|propose)|i (am|would be) ${ADVERBS}(tempted to|toying with|picturing|imagining|envisioning)`,
      `i (am|was) thinking (that )?(maybe|we|i could|an?|of \\S+ing)|it (just )?occur(s|red) to me (that )?${WE} (could|might)`,
      `(lets|we should) ${ADVERBS}(try|consider|experiment with|explore|think about \\S+ing)`,
      `i (kind of |quite )?(like|love) the idea of|playing with the idea|i (can|could) (imagine|picture|see (us|this) \\S+ing)`,
    ),
    opening(`(could|might) (not )?${WE}(?! (be|have been) )`, `can (not )?we (maybe|perhaps|just|try)`),
    // What we could do.
    anywhere(
      `${WE} ${ADVERBS}could ${ADVERBS}${PROPOSED}`,
      `${WE} (can|might) (always|also|even|instead)|we (might|may) ${ADVERBS}${PROPOSED}(?<! (be|need|have|lose|get))`,
      `${WE} (might|may) ${ADVERBS}(try|consider|want to|be able to|add|use|make|get away with)`,
      "(you|one) could (also|even|always|maybe|try|have an?|make|add|put|do|let|turn|give)",
      `${MAYBE} ${WE} ${ADVERBS}(could|can|should|might|ought to) ${PROPOSED}`,
      `we ${ADVERBS}should ${ADVERBS}(?!(be|have|know|remember|stop|start|move on|get (going|on|back)) )${PROPOSED}`,
      `${MAYBE} we ${ADVERBS}(?!(are|were|will|did|have|had|all|do not|\\S+ed) )\\S+`,
    ),
    // What a thing could do.
    anywhere(
      `${MAYBE} ${upTo(6)}(could|should) ${PROPOSED}`,
      `(?<!(i|we|you|he|she|who|that|it|nobody|one) )(?<= )could ${DESIGNED_TO}`,
      "might (double as|work (well )?(as|better|for|here))",
    ),
    opening(
      `${MAYBE} (try|add|make|use|offer|let|put|give|turn|start|open|move|split|swap|have|do|an?|some kind of)(?! (bit|little|few) )`,
      `${MAYBE}(?= ${upTo(14)}(instead|rather than) )`,
      `(an?|some|something like|\\S+ing) ${upTo(8)}(could|might) (help|work|solve|fix|bring|draw|attract|save|cut|make|keep|get|give|do)`,
      `alternatively|or (maybe|perhaps|else we|we)|(might|could) (try|add|do|make|always)|worth ${WEIGHING}`,
    ),
    // Weighing: "it might be nice to", "one option would be".
    anywhere(
      `${MIGHT} (not it |it |it not )?${ADVERBS}be ${ADVERBS}${APPEALING} (if|to|for \\S+ (\\S+ )?to)`,
      `how ${APPEALING} would it be|${MIGHT} (it )?be worth(?! (about|\\d|a (fortune|lot)|millions|more))|it is worth ${WEIGHING}`,
      `(it|that) ${MIGHT} (help|work|make (more )?sense|pay|not hurt) (if|to)|would it (help|work|make sense) (if|to)`,
      `there (${MIGHT} be|is) (room|an? (case|argument)|scope|something to be said) for|there (might|could|may) be a (way|market)`,
      `(one|another|an|a|the other) ${upTo(2)}${WAY} ${upTo(6)}(${MIGHT} be|is (to|that we|just|\\S+ing))`,
      `(one|another) (option|possibility|alternative) is|(one|another) thing (${WE} ${MIGHT}|to try)|something (to try|${WE} could)`,
      "there is (always|also) the (option|possibility) of",
    ),
    // Flagging it as unfinished: "here's a thought", "just spitballing".
    opening(
      `(here is|just|i (just )?(have|had)) (a|another) ${upTo(1)}thought(?! (of|about) )`,
      "(random|wild|crazy|quick|another|one|passing) (thought|option|possibility)(?! (is|was|that|of) )|brainwave",
      "(i am )?(just )?(spitballing|brainstorming|thinking (out loud|aloud)(?= (\\S+ ){0,8}(could|might) )|throwing (this|it) out there)|hear me out|blue sky",
    ),
  ],
  marks: [],
  tags: closing(
    `((that|it|which) )?(might|could) ${ADVERBS}(be ${APPEALING}|work( well| too| nicely)?|help|do the trick)`,
    `(that|which) would be ${APPEALING}|((that|it) )?(is |might be |could be )?worth ${WEIGHING}`,
    "(that )?(is|would be|could be|might be) (an|a|one|another) (option|possibility)|(that is |just )a thought",
    "(that is )?something to (try|consider|explore)|just (spitballing|throwing (that|it) out there)",
  ),
};
