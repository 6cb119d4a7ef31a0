import { anyOf, gap, until } from "./matching.ts";
import { FAILURE, FINITE, FIX, PAST, PROBLEM, REMEDY } from "./vocabulary.ts";

// Most people use no stock phrase. But a failed fix leaves signs, and two of them together tell the story.

const MENDED = anyOf(
  "fixed|patched|repaired|corrected|cured|solved|resolved|addressed|eliminated|squashed|got rid of|dealt with",
  "applied|re-?(?:started|booted|installed|built|deployed|generated|created|indexed|newed|signed|issued|tried|wrote|written)",
  "reverted|rolled back|reset|rotated|cleared|flushed|wiped|purged|increased|raised|lowered|doubled|tripled|downgraded|pinned",
);

/** What people do just before they meet a bug for the first time. */
const MERELY_USED = anyOf(
  "(?:click|open|notic|press|logg|sign|visit|typ|enter|ask|want|need|start|launch|upload|receiv|expect|look|wonder|sav)(?:ed|ing)",
  "(?:reali[sz]|spott|tapp|submitt|search|lik|decid|select|scroll|past|dragg|export|import|load|print|call|finish|attach)(?:ed|ing)|running|using|going|coming|working",
  "(?:install|creat|pull|clon|add|implement)ed (?:an?|[a-z]+ (?:and|but))|wrote|tried (?:to|the|running|using)|(?:some|no|any|every)thing",
);
const DID = `(?!${MERELY_USED} )${PAST}`;
const DOING = `(?!${MERELY_USED} )[a-z-]{3,}ing`;
const JUST = "(?:have |had |just |already |also |even |then |now |only )*";
const SEVERAL = "two|three|four|five|six|several|multiple|both|all|every|each|another|second|third|fourth|fifth|[2-9]";

const UNDENIED =
  "(?<! (?:not|never|nor|nothing|neither|none|only|half|partly|thought|said) (?:(?!but |and )[^ ,]+ ){0,6})";

/** What was done, and to what. Trouble named there is no outcome: "I fixed the crash", "the patch for the leak". */
export const DEEDS = [
  `(?<= (?:i|we|,|and|(?<!the [a-z]+ )you) ${JUST})(?!${FAILURE} |ended |returned |got |continued |stayed |remained )${PAST}(?! not )${until(`and|but|yet|so|it|i|we|to no|${FINITE}|same|again|twice|[a-z]+s (?:again|too)`)}`,
  `(?<= (?:${FIX}|thanks|you) )for${until(`and|but|${FINITE}`)}`,
];

/** Says that the matter is closed, whatever came before. */
export const SOLVED = [
  UNDENIED +
    anyOf(
      `(?<! (?:since|after|before|when|though|although) ${gap(3)})(?:fixe[sd]|solve[sd]|resolved|nailed|cured|sorted|cleared) it`,
      "did (?:it|the trick)(?= ,)|figured it out",
      "but (?:after|now|then) [^,]*(?:is (?:fine|correct|right|gone)|works|worked)",
      "(?:works|working|fixed|resolved|passes|gone|fine|good) now|now (?:it )?works|back to normal|all good|finally (?:gone|dead|fixed|works|working|passes)|(?:confirmed|calling it|stayed) (?:fixed|solved)|never ?mind",
      "(?:this|second|new) one (?:does|did|work(?:s|ed))(?! not )",
    ),
];

export const SIGNS = {
  /** Something was done, and it was meant as a remedy. */
  remedy: [
    // It is called one.
    `(?:your|that|the (?:last|latest|previous|suggested|proposed|earlier)) ${gap(2)}${REMEDY}`,
    `(?<! (?:to|not|can|will|easy|quick) )(?<!, )${FIX}(?! (?:endpoint|request|route|method|release|version|notes|job|the|it|this) )`,
    `(?:after|since|with|so) (?:the|an?) ${gap(1)}(?:restart|reboot|reinstall|revert|rollback|downgrade|rewrite)`,
    `your (?:diagnosis|regex|command|steps|instructions|updated|revised|branch)|from you|(?:this|the new) version`,
    // It is what people do to mend things, or its purpose is given.
    `(?<! (?:be|get|gets|to|a|is|are|not) )${MENDED}(?! (?:height|width|size|position|length|rate|email|link) )`,
    `(?:${PAST}|${DOING}) ${gap(8)}to (?:fix|stop|solve|cure|prevent|avoid|silence|work around|get rid|[a-z]+ (?:the|this|that) ${gap(1)}${PROBLEM})`,
    `(?:was|were) (?:supposed|meant) to|should have (?:done|${PAST})|thought (?:i|we|you|that|it) (?:had|was|did|would)|claims? ${gap(3)}fix(?:es|ed)`,
    `(?<= (?:,|but|so|and|even) )${DOING} (?!an? )${gap(7)}(?!${FAILURE} |gave |caused )(?:${PAST}|was|has|only|is not)`,
    // The agent did it or advised it.
    `you ${JUST}(?:${DID}|said|say|told|suggest|claim|keep|been)|followed ${gap(3)}(?:steps|instructions|advice)`,
    `(?:as|like) ${gap(2)}(?:suggest(?:ed|s)|advised|recommended|instructed|said)|to rule ${gap(2)}out`,
    // It was a try, or one of many.
    `(?:tried|attempted) (?:${DOING}|that|this|it(?= ,| and| but)|${SEVERAL}|again|with|without|your|everything)`,
    `(?:${SEVERAL}) ${gap(2)}(?:attempts?|tries|try|rewrites?|rounds?|goes|go|approach(?:es)?|suggestions?|solutions?)|attempt (?:number|[0-9]|to)|already ${DID}`,
    `(?:${DID}|through) (?:every|everything|all (?:that|the steps|of)|the whole|the entire)|(?:keep|kept|been|of|were) (?:fixing|patching|tweaking|debugging|fighting|chasing)|neither ${gap(1)}of (?:those|these|them|your)`,
    `(?:had|took|taken|gave|given) ${gap(4)}a (?:go|try|shot|crack|stab)|(?:ran|used|pasted) your|been (?:at|through|over) (?:this|it)|all (?:that|this|our|my|your) (?:work|effort)`,
    // It is judged.
    "(?:good|nice|wrong) (?:try|theory|guess|diagnosis)|not the (?:answer|cause|culprit|problem|issue)|different approach",
    "(?<=, )(?:(?:a bit |slightly |a little |some )?(?:better|closer|progress)|close|not quite|almost|not there yet|unfortunately not|afraid not|no good)(?= ,| but)",
    `improvement|(?:that|it|this) helped|(?:less|smaller|fewer|rarer) (?:often|now)|marked (?:as )?(?:fixed|resolved)|(?:down|us|it|went) from ${gap(4)}to [a-z0-9]+ , but`,
    `(?:original|initial|underlying) ${PROBLEM}|(?:clean|fresh) (?:install|build)|${PROBLEM} (?:i|we) (?:asked about|reported|mentioned|closed)`,
  ],

  /** Something was done. */
  action: [
    `(?:i|we|they|he|she|,|(?:my|our) [a-z]+|team|vendor|ops|infra|support) ${JUST}${DID}(?! not )`,
    `(?:after|since|by|of|despite|(?:i|we) (?:keep|have been)) ${DOING}|(?<= (?:,|but|so) )${DOING} (?:the|it|that|off|on|to)`,
    `(?:after|since|with|despite|about) (?:the|that|this|all) ${gap(2)}(?:${REMEDY}|new [a-z]+)|after all (?:that|this|the)`,
    `with ${gap(3)}(?:in place|disabled|removed|applied|off|on(?= ,))|, the (?:new|updated)|your [a-z]+|that one`,
  ],

  /** Done more often to mend something than to build it. */
  tinkering: [
    `(?:i|we|,|and) ${JUST}(?:disabled|removed|replaced|swapped|wrapped|bumped|turned off|commented|escaped|put|set the|(?:double[- ])?checked that|made sure)`,
  ],

  /** Things are as they were. */
  asBefore: [
    "(?<! (?:try|run|thanks|green|working|works|up|passing|fine|hi|hello|me|then|same) )again|once more|comeback|resumed [a-z]+ing",
    "(?:is|are) back(?! (?:up|online|from|on|at|, thank))|(?:right|straight) back|where (?:we|i|it) (?:left|was|started|did|used to)",
    "(?:as|like|than) (?:ever|before|always|usual|earlier|yesterday|last time|(?:it|they) (?:always )?(?:did|was|were|has|have|used to))",
    "(?:like|as|than) the (?:old|last|previous|first)|(?:had|saw|got) before|the (?:same )?way it (?:was|did|has)|the same way(?! as )",
    "(?:just|every bit) as (?!(?:well|you|i|good|fast|easy) )[a-z]+|no less|not (?:gone|go away|budged|improved)|to this day",
    "(?<!, )anyway|regardless(?! of )|either way|(?:all|just) the same|no matter|whatever (?:i|we|you)|or not(?= ,)|even now|as (?:often|much|badly|bad)(?= ,)",
    "even (?:after|with|then|so)|despite|in spite of|nonetheless|nevertheless",
    "for (?:an?|about|[0-9]+) [^,]{0,20}(?:minutes?|hours?|days?|week|while|bit|runs?) [^,]*(?:, )?(?:and |but )?(?:then|now)",
  ],

  /** After an action, these say that it changed nothing. By themselves they fit a first report. */
  goesOn: [
    "(?:the|exact|very|that|is|,) same(?! (?:for|way in|time|folder|directory|repo|branch|(?:way )?as (?:in|the|on|for)) )|identical(?:ly)?|is unchanged|the very [a-z]+|(?:gets?|got|see|shows?|serv[a-z]+|loads?) the old",
    "exactly (?:as|where|how|like)(?! (?:i|we|you) (?:want|ask|expect))|no (?:effect|difference|change)|even without|whichever",
    "(?<! (?:i|we) )(?:keeps?|kept|goes on|went on|carries on) (?!digging|going)[a-z]+ing|continu(?:es?|ed|ing)|remains?|persists?",
    "(?<! (?:i|we|am) )still(?! (?:needs?|waiting|works|working|pass[a-z]*|in|under|open) )|(?:got|had|saw) (?:another|[a-z0-9]+ more)|only made|(?:can|could) not get rid",
    "(?:the|this|that) (?:bug|problem|issue|crash|leak|flake|hang|glitch|[a-z]+ (?:bug|problem|issue))(?! (?:is in|was|report|tracker|list|number) )",
  ],

  /** Faint: these need a remedy, or trouble too. */
  alike: [
    "(?:too|as well|either)(?= ,)|(?:is|are) (?:right |all )?there|are all [a-z]+(?= ,)|(?:all|each|every one|both) of them|stay(?:s|ed)|every (?:single )?time|(?:held|lasted|worked) [^,]*until",
  ],

  trouble: [
    `${FAILURE}|nothing|none|not one|neither|nope|no (?!(?:need|rush|worries|idea|longer|more|new|other|one|,) )[a-z]+|worse|more (?:often|frequent(?:ly)?)|pointless|useless`,
    "(?<! (?:i|we) (?:do|am|have|did|would|will) )(?<!why )not(?! (?:sure|yet|only|needed|necessary|bad|a big|urgent) )",
  ],

  /** A turn for the worse, unless what follows is a wish. */
  contrast: [
    "(?:but|yet|however|except|though|unfortunately|sadly|alas) (?:, )?(?!(?:i|we) (?:will|would|want|need|prefer|think|wonder|like|do not|have not|am(?! getting| seeing| hitting)|forgot)|have not|(?:can|could|would) you|want|need|please|now |let |it is (?:a bit|too)|,)[a-z]+",
  ],

  /** The remedy broke something else, or has not been judged yet. */
  otherMatter: [
    `(?<! for [^,]{0,30})(?:but|and|,) now(?! ${gap(6)}(?:again|back|even|worse|still) )|broke(?! (?:again|the same) )|introduced|caused|(?:,|is|an) unrelated|separately`,
    `(?:new|different|separate|next) (?:${PROBLEM}|thing|question|topic)`,
    `nobody has|(?:i|we|,) (?:[a-z]+ )?not (?:yet )?(?:tried|tested|applied|try|test|run|checked|deployed|merged|had|looked)|have not ${gap(4)}yet|waiting (?:for|on) (?:review|approval|ci)|not know yet|(?:will|going to) (?:try|test|apply)`,
  ],

  success: [
    UNDENIED +
      anyOf(
        "(?:works|worked|helped|pass(?:es|ed|ing)?|holds|held(?! [^,]*until )|holding|succeed(?:s|ed)|compiles|(?:went|sailed) through)",
        "(?:is|are|all|looks?|been|stays?|runs?) (?:now |finally |all |much )?(?:gone|green|fine|stable|good|great|clean|right(?! there| where| back)|correct|sorted|quiet|flat|healthy|ready|working|faster|perfect)",
        "went away|disappeared|(?:fixed|solved|resolved|stopped|cured) the|(?:has|have) stopped|doing its job|handles (?:every|all)|(?:dropped|fell|went down|is down) to [0-9]+|what (?:i|we) (?:wanted|needed)|as expected|(?:starts|started|loads|runs|builds|boots)(?: up)? (?:fine|ok|okay|cleanly|normally)|(?:nice|good|great) (?:catch|work|job)|correctly|properly",
      ),
  ],
};
