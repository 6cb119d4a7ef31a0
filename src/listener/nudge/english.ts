import { anyOf, FAILURE, gap, MENDS, PROBLEM, REMEDY } from "./vocabulary.ts";

const DID_NOT = "(?:did|has|have|had) not (?:really |quite |actually |even |fully |seem to (?:have )?)?";
const DOES_NOT = "(?:does|do|is|are) not (?:really |quite |actually |seem to (?:be )?)?";
const CLAUSE_END =
  "(?= ,| $| (?:at all|whatsoever|either|though|here|there|so far|unfortunately|after|with|from|on my))";

const REQUEST_VERB = anyOf(
  "add|show|display|make|write|create|implement|log|print|retry|send|return|handle|keep|let|notify|alert|warn|skip",
  "lock|block|mark|flag|count|track|raise|throw|emit|trigger|hide|disable|open|close|reopen|stop|abort|exit|test|cover",
  "use|run|fix|change|move|rename|update|remove|delete|put|give|set|explain|tell|list|find|generate|draft|build|try|do not",
);

/** After "still": what is said of things that are fine, or of people who are not done yet. */
const STILL_FINE = anyOf(
  "work(?:s|ing)?|pass(?:es|ing)?|green|fine|good|ok|okay|valid|correct|true|relevant|needed|necessary|required|useful",
  "needs?|wants?|ha(?:ve|s) (?:to|time)|supports?|supported|us(?:es?|ed|ing)|appl(?:y|ies)|hold(?:s|ing)?|loads?|compiles|builds|runs",
  "running|going|pending|open|in|on|under|a|an|be|available|active|alive|up|new|early|worth|makes? sense|looks? (?:good|fine|right)",
  "(?:wait|think|decid|learn|read|writ|review|plann|look|test|check|figur|consider|draft|download|install|build|deploy)[a-z]*",
  "(?:do |am |have |has |are )?not (?:sure|know|understand|decided?|get it|follow|convinced|ready|clear|like|need|want|reviewed|merged)",
  "unsure|unclear|confused|curious|prefer|like|love|images?|frames?|photos?|life|from|of|,|$",
);

/** Each kind of phrasing that says a remedy was tried and the trouble remains. They match one sentence. */
export const FAILED_FIX = {
  goesOn: [
    `still (?!${STILL_FINE} )${gap(3)}${FAILURE}`,
    `still (?:a|an|in|on) ${gap(2)}${FAILURE}`,
    "still (?:see|seeing|get|getting|hit|hitting|there(?! $)|here|the same|same|no|nothing)",
    `(?<!^ (?:do|does|is|are|can|will|would) .*)(?<!(?:can|will|may|might|could|would|to|i|we|you|a) )still (?!${STILL_FINE}(?: |$))[a-z]+`,
    `(?:i|we) still (?:can|could) not`,
    `${PROBLEM} ${gap(3)}(?:persist(?:s|ed|ing)?|remain(?:s|ed)|survive[sd]|continue[sd]|lingers|is (?:unchanged|alive))`,
    `(?:it|this|that) persist(?:s|ed)${CLAUSE_END}`,
    "(?<!(?:to|will|should|can|please|i|we|you|^) )continues? to (?!work|pass|be supported)[a-z]+",
    `${PROBLEM} ${gap(2)}(?:did|has|have|will|does) not (?:go|gone) away`,
  ],
  remedyFailed: [
    `(?:that|this|it|which|${REMEDY}|[a-z]+ing ${gap(4)}[^ ,]+|one|idea) ${DID_NOT}work(?:ed)?(?! (?:on|in|out|as) )`,
    `(?<!(?:i|we) )${DID_NOT}${MENDS}`,
    `^ (?:(?:no|nope|nah|ok|okay|well|hmm|sorry|yeah) (?:, )?){0,2}${DID_NOT}work(?:ed)?`,
    `(?:that|that one|${REMEDY}|(?:^|,) [a-z]{3,}ing (?:the|it|that) ${gap(4)}[^ ,]+|^ this|^ it(?= [a-z ]+ help)) ${DOES_NOT}(?:work(?:ing)?|${MENDS})`,
    `${DOES_NOT}(?:help(?:ing)?${CLAUSE_END}|(?:fix|solve|resolve) (?:it|the|that|this|anything)|work(?:ing)? either)`,
    `(?:fix|patch|workaround) ${gap(2)}(?:failed|regressed|did not (?:take|last|survive)|(?:was|is) (?:not enough|incomplete|ineffective))`,
    `(?:that|this|it|${REMEDY}) (?:did|changed|fixed|solved|achieved) (?:absolutely )?nothing`,
    "nothing (?:i|we|you) (?:have )?(?:try|tried|do|did|change|changed)|tried everything|nothing (?:has )?changed",
    `(?:none of|neither|nothing) ${gap(8)}(?:work(?:s|ed)|help(?:s|ed)|fix(?:es|ed)|solved|resolved|changed|touched|made|got rid)`,
    `not (?:think|believe) ${gap(2)}(?:that|it|${REMEDY}) (?:worked|took|did|helped|fixed)`,
    `(?:is|was|are|been|it|^) not (?:really |actually |fully |completely |quite )?(?:fixed|solved|resolved)`,
    "(?:only|just) (?:partly |partially |half )?(?:fixe[sd]|solve[sd]|masked|hid|hides|moved)(?= (?:it|the|half|part|one|some))(?<!(?:i|we) just [a-z]+)",
    "(?:partly|partially|half|mostly|almost) (?:fixed|solved|cured|worked|helped)|neither of (?:those|these|them|your)",
    `(?:said|claimed|told me|promised|thought) ${gap(5)}(?:fix|fixed|solved|resolved|gone|would work)`,
    "(?:was|were) (?:supposed|meant) to (?:fix|solve|stop|prevent|clear|remove)|so much for|back to square one|(?:going|round) in circles",
  ],
  noChange: [
    `(?:no|zero) (?:change|difference|effect|improvement|progress|better|good)${CLAUSE_END}`,
    "not (?:see|seeing|notice|noticed) (?:any|much|a) (?:change|difference|improvement|effect)|(?:was|is) (?:no (?:use|help)|useless)",
    "no (?:luck|dice|joy)|to no avail|without (?:success|luck)",
    "(?:made|makes|had) (?:no|zero) (?:difference|effect)",
  ],
  sameAgain: [
    `same (?:exact |old |damn )?(?:${PROBLEM}|thing|result|behaviou?r|story|outcome|output)(?:${CLAUSE_END}| again| as before| happen[a-z]*)`,
    `(?:getting|seeing|get|got|see|gives?|throws?|hitting|with|is) the (?:exact )?same (?:${PROBLEM}|${FAILURE})`,
    `${FAILURE} ${gap(6)}(?:(?:just |exactly )?(?:as|like) (?:before|last time|it (?:was|did))|the same way)`,
    `(?:^|,) (?:just |exactly )?(?:the )?same(?: as before)?${CLAUSE_END}`,
  ],
  cameBack: [
    `${PROBLEM} ${gap(6)}(?:(?:is|are|came|come|comes|coming|crept) back|(?:has |have )?(?:returned${CLAUSE_END}|reappear[a-z]*|resurface[sd]|recur[a-z]*))`,
    `(?:it|they) (?:(?:is|are|came|comes|has come|creeps|crept|keeps coming) back|(?:has|have) returned)(?:${CLAUSE_END}| again| within)`,
    "(?:has|have) (?:reappeared|resurfaced|recurred)|here we go again|reopening",
    `${FAILURE} ${gap(3)}again`,
    `(?:back to|again) (?!normal|usual)${gap(1)}${FAILURE}`,
    "(?:has|have) regressed",
  ],
  gotWorse: [
    `(?:made|makes) (?:it|things|the [a-z]+) (?:even |much )?worse`,
    "(?:got|is|even) worse(?: now| than before| ,| $| after)",
  ],
  inSpiteOfIt: [
    `${FAILURE} ${gap(4)}(?:anyway|regardless(?! of)|all the same|just the same|either way|no matter what|even after)`,
    `(?:even after|despite|no matter what|whatever (?:i|we|you)) .{0,80}?${FAILURE}`,
    `${FAILURE} ${gap(4)}(?:despite|even with) (?:the|your|my|our|that|adding|all)`,
    `(?:second|third|fourth|fifth) (?:time|fix|attempt|try) ${gap(1)}(?:you|we|i) (?:have )?(?:tried|fixed|said|told)`,
    "(?:already|^) (?:tried|did) (?:that|this|it|those|all)(?= ,| $| already| before)",
  ],
};

/** Stretches that describe a wish, a condition or a success. They are cut out before the rules run. */
export const NOT_A_REPORT = [
  "(?:(?<!(?:even|as) )if|unless|in case|whether|suppose|assuming|so that|whenever) [^,]*",
  "(?:make sure|ensure|verify|check that|confirm that|should(?! have)|must|so (?!far|much|no|it is|that)(?:the|this|it|we|they|users?)) .*",
  `(?:^|,) (?:please |can you |could you |now |also |just )?${REQUEST_VERB} (?!(?:is|was|did|does|has|not|still|fails|failed|failing|keeps|again|it properly) )(?![^,]* (?:is|are) (?:still|back))[^,]*?(?= ,| $| (?:because|since|but|as) )`,
  `(?:no longer|never|not|without) ${gap(2)}(?:${FAILURE}|fail|crash|happen|see|seen|get|getting|come|came)(?<!not (?:work|working|load|loading|compile|build|start|pass|passing|see|get|getting)) ${gap(3)}(?:again|back|any ?more)`,
  "^ (?:would|could|might|how (?:would|could|do|can)|what (?:would|happens)) (?!you ).*|(?:expected|expecting|afraid|worried|feared) [^,]*",
  "(?:was|were) still .*?(?= but| until| before)",
];
