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
  "(?:reali[sz]|spott|tapp|submitt|search|lik|decid|select|scroll|past|dragg|export|import|load|print|call|finish)(?:ed|ing)",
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
  `(?<= (?:i|we|,|and|(?<!the [a-z]+ )you) ${JUST})(?!${FAILURE} |ended |returned |got |continued |stayed |remained )${PAST}(?! not)${until(`and|but|yet|so|it|i|we|to no|${FINITE}|same|again|twice|[a-z]+s (?:again|too)`)}`,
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
      "(?:this|second|new) one (?:does|did|work(?:s|ed))(?! not)",
    ),
];

export const SIGNS = {
  /** Something was done, and it was meant as a remedy. */
  remedy: [
    `(?:your|that|the (?:last|latest|previous|suggested|proposed|earlier)) ${gap(2)}${REMEDY}`,
    `(?:the|this|my|our|his|her|their|an?|[a-z]+'s) ${gap(2)}${FIX}(?! (?:endpoint|request|route|method|release|version|notes|job))`,
    `(?:${SEVERAL}) ${gap(2)}(?<!to )(?:${FIX}|attempts?|tries|try|rewrites?|rounds?|goes)|(?:${FIX}|attempt) (?:number|[0-9])`,
    `(?:tried|attempted) (?:(?!running|using)${DOING}|that|this|it(?= ,| and| but)|${SEVERAL}|again|with|without|your|everything)`,
    `(?<! (?:be|get|gets|to|a|is|are|not) )${MENDED}(?! (?:height|width|size|position|length|rate))`,
    `you ${JUST}(?:${DID}|said|say|told|suggest)|your (?:diagnosis|regex|command|steps|instructions|updated|revised|branch)|you claim`,
    `already ${DID}|(?:${PAST}|${DOING}) ${gap(8)}to (?:fix|stop|solve|prevent|avoid|silence|work around|get rid)`,
    `followed ${gap(3)}(?:steps|instructions|advice)|(?:was|were) (?:supposed|meant) to|should have (?:done|${PAST})|gave ${gap(4)}a (?:go|try|shot)|(?:good|nice|wrong) (?:try|theory|guess|diagnosis)`,
    `(?<=, )(?:(?:a bit |slightly |a little |some )?(?:better|closer|progress)|close|not quite|almost)(?= ,| but)`,
    `(?:as|like) ${gap(2)}(?:suggest(?:ed|s)|advised|recommended|instructed|said)|(?:been|gone) (?:through|over) this|neither of (?:those|these|them)`,
    `(?:after|since) (?:the|a) (?:restart|reboot|reinstall|revert|rollback)|(?:different|another|other) approach|improvement|less (?:often|now)|${FIX} (?:i|we|you) ${JUST}${PAST}|(?:down|us|it|went) from ${gap(4)}to [a-z0-9]+ , but`,
    `from you|(?:this|the new) version|(?:original|initial) ${PROBLEM}|${PROBLEM} (?:i|we) (?:asked about|reported|mentioned|closed)`,
    `(?<= (?:,|but) )${DOING} ${gap(7)}(?:did not|has not|is not working|helped|bought|got|only|was not enough)`,
  ],

  /** Something was done. */
  action: [
    `(?:i|we|they|he|she|,|team|vendor|ops|infra|support|colleague|teammate) ${JUST}${DID}`,
    `(?:i|we|you) (?:keep|have been) ${DOING}|after all (?:that|this|the)|with ${gap(3)}(?:in place|disabled|removed|applied)`,
    `(?:after|since|by|of|despite) ${DOING}|(?:with|,) the (?:new|updated)|with (?:it|that)|your [a-z]+`,
    `(?:after|since|with|despite|about) (?:the|that|this|all) ${gap(2)}(?:${REMEDY}|new [a-z]+)`,
  ],

  /** Things are as they were. */
  asBefore: [
    "(?<! (?:try|run|thanks|green|working|works|up|passing|fine|hi|hello|me|then) )again|once more|(?:is|are) (?:right |straight )?back(?! (?:up|online|from|on|at|, thank))|right back",
    "(?:as|like|than) (?:ever|before|always|usual|earlier|yesterday|last time|(?:it|they) (?:always )?(?:did|was|were|has|have|used to))",
    "just as (?!well|you|i|good|fast)[a-z]+|resumed [a-z]+ing|for (?:an?|about|[0-9]+) [^,]{0,20}(?:minutes?|hours?|days?|week|while|bit|runs?) [^,]*(?:, )?(?:and |but )?then",
    "(?:like|as|than) the (?:old|last|previous|first)|(?:had|saw|got) before|same as (?:before|it)|the (?:same )?way it (?:was|did|has)|the same way(?! as)",
    "anyway(?<!, anyway)|regardless(?! of)|either way|all the same|just the same|no matter|whatever (?:i|we|you)|to this day",
    "(?<=, )even with|even (?:after|then|so)|despite|in spite of|nonetheless|nevertheless|not (?:gone|go away|budged|improved)|where (?:we|i|it) (?:left|was|started)|no (?:better|faster|different|closer)",
  ],

  /** Of what the speaker did, these say that it changed nothing. By themselves they only compare. */
  same: [
    "(?:the|exact|very|that|,) same(?! (?:for|way in|time|(?:way )?as (?:in|the|on|for)))|the (?:very|old) [a-z]+|identical(?:ly)?|that exact",
    "exactly (?:as|where|how|like)(?! (?:i|we|you) (?:want|ask|expect))|(?:goes|went|carries) on [a-z]+ing|(?:got|had|saw) another|only made|no (?:effect|difference|change)",
    "even (?:with|though|without)|whichever",
  ],

  /** Weaker: a first report says these too. */
  goesOn: [
    "(?:keeps?|kept)(?= (?!digging|going)[a-z]+ing)|continu(?:es?|ed|ing)|remains?|unchanged|stay(?:s|ed)|persists?|(?:too|as well|either)(?= ,)",
    "(?:is|are) (?:right |all )?there|(?<! (?:i|we|am) )still(?! (?:needs?|wait|work|pass|in |under|open))|every (?:single )?time",
  ],

  trouble: [
    `${FAILURE}|nothing|none|not one|neither|nope|no go|worse|more (?:often|frequent(?:ly)?)`,
    "(?<! (?:i|we) (?:do|am|have|did|would|will) )(?<!why )not(?! (?:sure|yet|only|needed|necessary|bad|a big|urgent))",
  ],

  /** A turn for the worse, unless what follows is a wish. */
  contrast: [
    "(?:but|yet|however|except|though|unfortunately|sadly|alas) (?:, )?(?!(?:i|we) (?:will|would|want|need|prefer|think|wonder|like|do not|have not|am|forgot)|have not|(?:can|could|would) you|please|now|let|it is (?:a bit|too)|,)[a-z]+",
  ],

  /** The remedy broke something else, or has not been judged yet. */
  otherMatter: [
    `(?:but|and|,) now(?! ${gap(6)}(?:again|back) )|broke(?! (?:again|the same))|introduced|caused|(?:,|is|an) unrelated|separately`,
    `(?:new|different|separate|next) (?:${PROBLEM}|thing|question|topic)`,
    `(?:i|we|,) (?:[a-z]+ )?not (?:yet )?(?:tried|tested|applied|try|test|run|checked|deployed|merged|had|looked)|have not ${gap(4)}yet|waiting (?:for|on) (?:review|approval|ci)|not know yet|(?:will|going to) (?:try|test|apply)`,
  ],

  success: [
    UNDENIED +
      anyOf(
        "(?:works|worked|helped|pass(?:es|ed|ing)?|holds|held|holding|succeed(?:s|ed)|compiles|(?:went|sailed) through)",
        "(?:is|are|all|looks?|been|stays?|runs?) (?:now |finally |all |much )?(?:gone|green|fine|stable|good|great|clean|right(?! there| where| back)|correct|sorted|quiet|flat|healthy|working|faster|perfect)",
        "went away|disappeared|(?:fixed|solved|resolved|stopped|cured) the|(?:has|have) stopped|doing its job|(?:dropped|fell|went down|is down) to [0-9]+|what (?:i|we) (?:wanted|needed)|as expected|(?:nice|good) catch|correctly|properly",
      ),
  ],
};
