import { anywhere, closing, opening, upTo } from "../phrase.ts";
import { ADVERBS, CHOOSE, CHOOSING, type Cues, WE, WE_ARE } from "./vocabulary.ts";

const SETTLED = "(final|settled|decided|agreed|locked( in)?|definite|official|set in stone|non negotiable|a done deal)";
const HAVE = `${WE} ${ADVERBS}(have )?${ADVERBS}`;

/** A choice that the speaker settles. */
export const DECISION_CUES: Cues = {
  leads: [
    // Reporting the choice.
    anywhere(
      `${HAVE}(decided|agreed(?! with )|(settled|landed) on|opted|resolved to|ruled out|committed to|locked in|voted (to|for))`,
    ),
    anywhere(
      `${WE} have ${ADVERBS}(chosen|picked(?! up )|gone (with|for)|dropped|scrapped|made (the|a|my|our) (call|choice|decision))`,
    ),
    anywhere(`we (chose|picked(?! up ))|${WE} chose to|${WE_ARE} ${ADVERBS}(agreed|decided|settled on|set on|sold on)`),
    anywhere(
      `${HAVE}made up (my|our) minds?|my mind is made up|it (is|has been|was) ${ADVERBS}(decided|agreed|settled)`,
    ),
    opening(
      `(that is |it is )?(decided|agreed|settled|official)(?= (we|i|the|it|no|to|that|then|on) )|that settles it|final answer|verdict`,
    ),
    anywhere(
      "(my|our|the) (final (call|choice|answer|word|pick)|verdict|winner) is|(my|our) (call|choice|pick) is|the plan is (now )?(to|that)",
    ),
    // Making it.
    anywhere(`${WE_ARE} ${ADVERBS}(not )?${CHOOSING}`, `${WE_ARE} ${ADVERBS}(not )?going to ${ADVERBS}${CHOOSE}`),
    anywhere(
      `(lets|${WE} will|${WE} shall) ${ADVERBS}(not )?${CHOOSE}(?! (going|reading|talking|moving|thinking|up|you|it short|to the (chase|next)|ahead to|an eye|that in mind|in mind|a look) )`,
    ),
    anywhere(
      `lets ${ADVERBS}(make (it|the)|do (it|the|that)|leave|set|ship|launch|hold|stop|remove|put|price|limit|move (the|it)|agree|not (do|bother|ship|add|build|offer|support))`,
    ),
    anywhere(
      `we (are|will) ${ADVERBS}(not|no longer) (going to |be )?(?!(sure|certain|there|done|ready|getting|talking|know|see|even|quite|really|very|the|an?|in|at|that) )\\S+`,
    ),
    anywhere(
      `${WE_ARE} (definitely|officially) \\S+ing|we will (definitely|officially)|(?<!(you|they|to) )go with(?= \\S+ ${upTo(3)}then )`,
    ),
    opening(`(going|sticking|go|stick) with(?! (the flow|me) )`),
    anywhere(`(from now on|from here on|going forward) ${upTo(1)}(we|i|all|every|no|the)`),
  ],
  marks: [
    // "Postgres it is", but not "that is just how it is".
    new RegExp(
      `^${upTo(6)}(?<!(how|what|where|as|way|who|why|that|think|guess|whatever|is|there|here|if|sure|know|time|than|which|yes|but|and|hope|suppose) )(?<= )it is (then )?$`,
      "d",
    ),
    anywhere(
      "(is|are) (officially|definitely) (out|in|off|on|dead|cancelled)|(is|are) (now )?off the table|gets my vote",
    ),
  ],
  tags: closing(
    `(that|this|it) is ${ADVERBS}${SETTLED}( now| then)?|that is that|that settles (it|that)|(that is )?(my |our )?final (answer|call|word)`,
    "(that is|this is) (the|my|our) (call|plan|choice|pick|verdict)|end of (discussion|story|debate)|case closed|done deal|full stop",
    "(and )?be done with it|no (more )?(debate|going back|arguments?|dithering)|lock (it|that) in|decision made|done and dusted",
    `${WE_ARE} not (reopening|revisiting|changing) (that|it|this|my mind)|${WE} have decided|my mind is made up|i have made up my mind`,
  ),
};
