import { anywhere, closing, opening, upTo } from "../phrase.ts";
import { ADVERBS, CHOOSE, CHOOSING, type Cues, WE, WE_ARE } from "./vocabulary.ts";

const SETTLED = "(final|settled|decided|agreed|locked( in)?|definite|official|set in stone|non negotiable|a done deal)";
const WE_HAVE = `${WE} ${ADVERBS}(have )?${ADVERBS}`;
/** A verb of choosing may only steer the talk: "let's keep going", "we're keeping well". */
const NOT_STEERING =
  "(?! (going|reading|talking|moving|thinking|scrolling|up|you|well|busy|fine|it (short|close)|to the (chase|next)" +
  "|ahead to|an eye|(that|this) in mind|in mind|a look|my (fingers|voice)|for a (walk|coffee|run)|with the flow) )";
/** "We are not sure", "we are not a bank": a state, and no refusal to act. */
const REFUSED = "(going to |be )?(?!(getting|talking|feeling|kidding|going anywhere|being|know|see|need|have) )";
/** Before "it is", these make a plain statement: "that is how it is". */
const NO_CHOICE =
  "(how|what|where|as|way|who|why|that|think|guess|whatever|is|there|here|if|sure|know|time|than|which|yes|but|and|hope|suppose|course|maybe|day|\\S+ly)";

/** A choice that the speaker settles. */
export const DECISION_CUES: Cues = {
  leads: [
    // Reporting it: "we've decided", "I've made up my mind".
    anywhere(
      `${WE_HAVE}(decided|agreed(?! with )|(settled|landed) on|opted|resolved to|ruled( \\S+){0,3} out|committed to|locked in)`,
      `${WE_HAVE}(voted (to|for)|signed off on|plumped for|come down on|(concluded|come to the conclusion)( that)? we (should|will)|ended up (deciding|choosing|going with|picking))`,
      `${WE} have ${ADVERBS}(chosen|picked(?! up )|selected|gone (with|for)|dropped|scrapped|approved|made (the|a|my|our) (call|choice))`,
      `we (chose|picked(?! up ))|i chose to|${WE_ARE} ${ADVERBS}(agreed|decided|settled on|set on|sold on)`,
      `${WE_HAVE}made (up (my|our) minds?|my mind up)|(my )?mind is made up|it (is|has been) ${ADVERBS}(decided|agreed|settled|official)`,
      "(my|our|the) (final (call|choice|answer|word|pick)|verdict|winner) is(?! (in|due|announced|expected) )",
      "(my|our) (call|choice|pick) is|the plan is (now )?(to|that)",
    ),
    // Declaring it: "that settles it", "I'm calling it".
    opening(
      "(that is )?(decided|agreed|settled|done|sold|deal|sorted)(?= (then )?(we|i|the|it|no|to|lets) )",
      "that (settles|decides) it|final (answer|call)|verdict|i am (calling it|making the call|putting my foot down)(?! a (day|night) )",
      "no more (debate|dithering|back and forth)|enough (debate|dithering)",
    ),
    // Making it: "let's go with", "we're dropping".
    anywhere(
      `${WE_ARE} ${ADVERBS}(not )?(${CHOOSING}|going to ${ADVERBS}${CHOOSE})${NOT_STEERING}`,
      `(lets|${WE} will|${WE} shall) ${ADVERBS}(not )?${CHOOSE}${NOT_STEERING}`,
      `lets ${ADVERBS}(make (it|the)|do (it|the|that)|leave|set|ship|launch|hold|remove|put|price|limit|move (the|it)|agree)`,
      `(we are|i am) (definitely|officially) \\S+ing|we will (definitely|officially)|we are (moving|pushing) (the|it|to)`,
    ),
    opening(
      `(going|sticking|go|stick) with(?! (the flow|me) )|we (go|stick|stay) with|${upTo(3)}wins(?= (we|i|so|then) )`,
    ),
    // Refusing: "we're not doing the fair".
    anywhere(
      `we are ${ADVERBS}(not|no longer) ${REFUSED}\\S+ing|we (are not going to|will not) ${REFUSED}\\S+`,
      `i am (definitely not|no longer) \\S+ing|lets not (do|bother|ship|add|build|offer|support|include)`,
    ),
    // Setting a rule.
    anywhere("(from now on|from here on|going forward) (?!i am )\\S+"),
  ],
  marks: [
    // "Postgres it is."
    opening(`${upTo(6)}(?<= )(?<!(^| )${NO_CHOICE} )it is(?= (then )?$| then )`),
    anywhere(
      "(is|are) (officially|definitely) (out|in|off|on|dead|cancelled)|(is|are) (now )?off the table",
      "gets (my vote|the (green light|go ahead))|(giving|gave) (it|\\S+ \\S+) the (green light|go ahead)",
    ),
  ],
  tags: closing(
    `(that|this|it) is ${ADVERBS}${SETTLED}( now| then)?|that is that|that settles (it|that)|decision made`,
    "(that is )?(my |our )?final (answer|call|word)|(that is|this is) (the|my|our) (call|plan|choice|pick|verdict)",
    "end of (discussion|story|debate)|case closed|done deal|done and dusted|(?<=^(no|we) .{1,200})(full stop|period|done)",
    "(and )?be done with it|no (more )?(debate|going back|arguments?|dithering)|lock(ing)? (it|that) in",
    `${WE_ARE} not (reopening|revisiting|changing|doing) (that|it|this|my mind)|${WE} have decided|i have made up my mind`,
  ),
};
