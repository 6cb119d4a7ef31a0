import { anyOf, FAILURE, gap, PROBLEM, REMEDY } from "./vocabulary.ts";

// Most people use no stock phrase. But a failed fix leaves signs, and two of them together tell the story.

const MENDED = anyOf(
  "fixed|patched|repaired|corrected|cured|solved|resolved|addressed|treated|killed|squashed|got rid of|dealt with",
  "applied|restarted|rebooted|reinstalled|rebuilt|redeployed|regenerated|reverted|rolled back|reset|rotated|retried",
  "cleared|flushed|wiped|purged|bumped|increased|raised|lowered|doubled|tripled|downgraded|pinned|rewrote|rewritten",
);

/** What people did just before they met a bug for the first time. */
const MERELY_USED = anyOf(
  "clicked|opened|noticed|pressed|logged|signed|visited|typed|entered|asked|wanted|needed|started|launched|tried to",
  "uploaded|received|expected|looked|wondered|realised|realized|spotted|tapped|submitted|searched|liked|decided|used",
);

const PAST = `(?!${MERELY_USED} )(?:[a-z]{2,}ed|did|made|put|set|gave|sent|took|wrote|ran|reran|undid|threw|went)`;

export const SIGNS = {
  /** Something was done, and it was meant as a remedy. */
  remedy: [
    `(?:your|ur|that|the (?:last|latest|previous|first|second|new|suggested|proposed|earlier)) ${gap(2)}${REMEDY}`,
    `(?:the|this|my|our|his|her|their|[a-z]+'s) ${gap(2)}(?:(?:hot)?fix(?:es)?|patch(?:es)?|workarounds?|tweak|mitigation)`,
    `(?:two|three|four|five|several|both|all|every|each|another) ${gap(2)}(?:fix(?:es)?|patch(?:es)?|attempts?|tries|workarounds?|rewrites?)`,
    "(?:tried|attempted) (?:[a-z]+ing (?!to)|that|this|it(?= ,| $| and| but)|both|all|again|with|without|your|everything)",
    `(?<!(?:be|get|to|a|confirmed|which [a-z]+) )${MENDED}(?! (?:height|width|size|position|length|rate))`,
    `you (?:have |had |just |already |only )*(?:${PAST}|said|say|told)|from you|your (?:theory|diagnosis|snippet|regex|command|steps|instructions)`,
    `already ${PAST}|${PAST} ${gap(8)}to (?:fix|stop|solve|prevent|avoid|work around|get rid)`,
    `(?:was|were) (?:supposed|meant) to|gave ${gap(4)}a (?:go|try|shot)|(?:good|nice) (?:try|theory|guess)|^ closer|short-lived`,
    "(?:after|since) (?:the|all that|that|a) (?:restart|reboot|reinstall|revert|rollback|rewrite|refactor[a-z]*)",
    "(?:different|another|other|new) approach|your (?:answer|reply)|(?:goes|go|shots?|stabs?|cracks?) at (?:this|it)",
    `[a-z]+ing ${gap(4)}to (?:fix|stop|solve|prevent|get rid)|claims? ${gap(3)}fix(?:es|ed)?`,
    `(?:original|initial) ${PROBLEM}|${PROBLEM} (?:i|we) (?:asked about|reported|mentioned)`,
  ],

  /** Something was done. */
  action: [
    `(?:i|we|they|he|she|^|,|team|vendor|ops|colleague|teammate) (?:have |had |just |also |even |then )*${PAST}`,
    "(?:after|since|by) [a-z]+ing|(?:^|but|,) [a-z]{3,}ing (?:the|it|that|to|off|on|a)",
    `(?:after|since|with|despite) (?:the|that|this) ${gap(2)}(?:${REMEDY}|new [a-z]+)|your [a-z]+`,
  ],

  /** Things are as they were. */
  asBefore: [
    "(?<!(?:try|it|run|thanks|green|working|works|up|passing|fine) )again|once more|(?:is|are|came|comes|come) (?:right |straight )?back(?! (?:up|online|to normal))",
    "(?:the|exact|very|that) same(?! (?:for|way in|time|[a-z]+ , which))|same as|identical(?:ly)?|unchanged|that exact|anyway|regardless(?! of)|either way",
    "(?:as|like) (?:ever|before|always|usual|yesterday|last time|(?:it|they) (?:always |used to)?(?:did|was|were|has|have|used to))",
    "(?:right|straight) back|(?:like|as|than) the (?:old|last|previous|first)|than (?:before|it (?:did|was))|(?:this|new) (?:version|one|build) too",
    "exactly as|the old [a-z]+(?= ,| $)|(?:got|had|saw) another|just as (?!well)[a-z]+|(?:exactly|right) (?:where|what|how|as|like)|the way it (?:was|did|has)|(?:had|saw|got) before|as (?:the )?(?:first|old|last) one",
    "no matter|even (?:after|with|then|so|though)|despite|nonetheless|nevertheless|not (?:gone|budged|moved|changed|improved)|no (?:better|faster|different|closer)",
  ],

  /** Weaker: a first report says these too. */
  goesOn: [
    "keeps?(?= [a-z]+ing)|kept|continu(?:es?|ed|ing)|remains?|stays?|stayed|persists?|too(?= ,| $)|also|(?:is|are) (?:right |all )?there|(?<!(?:i|we) )still",
  ],

  trouble: [
    `${FAILURE}|dead|died|killed|out of memory|nothing|none|not one|neither|nope|no go`,
    "(?<!(?:i|we) (?:do|am|have|would) )(?<!why )not(?! (?:sure|yet|only|needed|necessary|break|fail|crash))",
  ],

  /** A turn for the worse, unless what follows is a wish. */
  contrast: [
    "(?:but|yet|however|except|though|although|unfortunately|sadly|alas) (?!(?:i|we) (?:would|want|need|prefer|think|wonder|like|do not)|(?:can|could|would) you|please|now|let|,? ?$)[a-z,]+",
  ],

  /** The remedy broke something else, or has not been judged yet. */
  otherMatter: [
    `(?:but|and|,) now|broke(?! again)|introduced|caused|(?:new|different|unrelated|separate|another|next) ${gap(1)}(?:${PROBLEM}|thing|one|question|topic)`,
    "unrelated|separately|not (?:yet )?(?:tried|tested|applied|try|test|run|checked|deployed|merged|had)|(?:have|has) not [a-z ]{3,30}? yet|not know yet|before (?:i|we|you)|(?:will|going to) (?:try|test|apply)",
  ],

  success: [
    "(?<!(?:not|never|nothing|it only|nor) )(?:works|worked|helped|passes|pass|passed|passing|holds|held|holding|succeed(?:s|ed)|(?:went|sailed) through)",
    `(?:is|are|all|looks?|been|stays?) (?:now |finally |all )?(?:gone|green|fine|stable|good|clean|right|correct|sorted|quiet|flat)|went away|(?:has|have) stopped|no more ${gap(1)}[a-z]+`,
    "(?<!not )(?:fixe[sd]|solve[sd]|resolved|did|nailed|cured|sorted) (?:it|the trick)|(?:working|fixed|resolved) now|back to normal|all it (?:needed|took)",
    `(?:this|second|new) one (?:does|did)(?! not)|calling it fixed|without a single [a-z]+ [a-z]+|(?:thanks|thank you|cheers)(?= $)|never ?mind|no longer ${gap(1)}[a-z]+|not (?:fail|crash|reproduce|break|happen)[a-z]*`,
  ],
};
