import { LANE_NAME, type Lane, laneNamedIn } from "../lanes.ts";
import { closing, opening, type Phrase, slice, upTo, whole } from "../phrase.ts";
import { ASKING, AUXILIARY, ERRAND, WHETHER } from "./vocabulary.ts";

/** A lane that the speaker named, and the rest of what they said. `body` is empty when the name stood alone. */
export interface Naming {
  readonly lane: Lane;
  readonly body: Phrase;
}

const ADJECTIVES =
  "((another|one|more|other|new|next|first|second|third|last|final|firm|official|executive|quick|rough|small|little|tiny" +
  "|big|bigger|biggest|key|main|real|major|important|urgent|immediate|concrete|obvious|crazy|wild|silly|random|fun|half baked|vague" +
  "|possible|alternative|related|remaining|outstanding|unresolved|unanswered|lingering|nagging|hard|tricky|design|product|side|bonus) ){0,3}";
const ARTICLE = "((an?|the|my|our|this) )?";
const LIST = "( (list|lane|section|pile|column|log|bucket))?";
/** What may trail a lane's name without being part of the note. */
const ASIDE =
  "( (for (later|me|us|now|the (list|record|team|pile)|myself)|here|then|though|now|made|(number )?(one|two|three)(?= (is|we|i) )|number \\S+" +
  "|to (park|consider|resolve|answer|settle|come back to|think about|explore|log|note|record)|that is still (open|unanswered)" +
  "|(that )?(i|we) (still )?(have|had|keep coming back to|(can not|have not|need to) (answer|answered|resolve|resolved|settle))( yet)?(?! (is )?to )|(that )?remains)){0,2}";

const FILE =
  "(add|note|log|record|put|file|capture|write|jot|mark|save|park|flag|stick|pop|create|take down|make a note of)";
const THIS = "(this|that|it|one|this one|that one|the following)";
const AS = "(as|under|in|on|to|into|onto|with)";

/** "Log a decision", "put this under open questions", "for the ideas list". */
const FILING = opening(
  `((please|can you|could you|lets|i want to|i will|let me) )?${FILE} (${THIS} )?(down )?(${AS} )?${ARTICLE}${ADJECTIVES}${LANE_NAME}${LIST}( down)?${ASIDE}`,
);
const ADDRESSING = opening(
  `((this is |here is )?(another )?(one|something) )?(for|under|on) ${ARTICLE}${LANE_NAME}${LIST}`,
);
/** "Here's a question", "I've got an idea". */
const ANNOUNCING = opening(
  `(here is|(i|we) have( got)?|i (have )?just had|i have had|got|just|(that|this|which) (gives me|raises|leaves( us with)?)|there is (still|also)) ` +
    `(an?|another|one( more)?|my|our|the) (?!(good|bad|great|terrible|fair|better|general|clear) )${upTo(2)}${LANE_NAME}${ASIDE}`,
);
/** "Our next step is to", "another idea would be". */
const EQUATING = opening(
  `(?<owner>(an?|the|my|our|your) )?${ADJECTIVES}${LANE_NAME}${ASIDE}( (for|on|from|after|about) \\S+( \\S+)?)? (?<verb>is|are|(would|could|might|will|should) be)`,
);
const BARE = opening(`(an? )?${ADJECTIVES}${LANE_NAME}${LIST}${ASIDE}`);
/** "Add call the plumber to my next steps." */
const WRAPPING = whole(`${FILE} (down )?(?<body>.+?) ${AS} ${ARTICLE}${LANE_NAME}${LIST}`);
/** "… that's a decision", "… put that under ideas". */
const TRAILING = [
  `((and|so|but) )?((that|this|which|it)( one)? (is|remains)|there is|is|remains) (still |just |only |now )?(an?|another|one|my|our|the(?! idea )) ${ADJECTIVES}`,
  `((and|so) )?(${FILE}|call|count|consider) ${THIS} (down )?(${AS} )?${ARTICLE}${ADJECTIVES}`,
  `(that|this) (goes|belongs|can go) ${AS} ${ARTICLE}|(that is )?(one|another) for ${ARTICLE}|just an? ${ADJECTIVES}`,
].map((wording) => closing(`(${wording})${LANE_NAME}${LIST}${ASIDE}`));

/** After a lane's name these make it a mere noun: "decision trees", "the idea of", "question four". */
const MAKES_A_NOUN = opening(
  "trees?|makers?|making|fatigue|theory|points?|matrix|tables?|logs?|records?|rights|process|support|boundar(y|ies)|paralysis|time|day",
  "generation|boards?|box|marks?|banks?|lists?|apps?|managers?|management|queues?|force|runners?|letters?|e?mails?|of|like|from|by|and|or",
  "(is|are|was|were|has|had|have)(?! (to|we) )|came|comes?|went|gets?(?= \\S+ed )|got|seems?|seemed|tends?|took|takes|can|will|that(?! (we|i) )|which",
);
const ASKS = opening(ASKING, "if|about|regarding");
const STARTS_WORK = opening(
  ERRAND,
  "i|we|to|for|someone|get|make|add|put|do(?! not)",
  "\\S+ (to|will|should|needs to)",
);
const VAGUE_NAME = /^(?:actions?|tasks?|follow ups?|reminder|suggestion|ideas|decisions)$/;
const NOT_A_TO_DO = opening("this|that|so|it|the|an?|any|anything|well|with|their|his|her|what");
/** What makes "the … is" a note, as against a remark such as "the decision is theirs". */
const COMPLEMENTS: Readonly<Record<Lane, RegExp>> = {
  ideas: opening("to|that|we|i|\\S+ing (an?|the)"),
  decisions: opening("to|that|not to|we|i|no|made(?= (we|i) )|final(?= (we|i) )"),
  questions: opening(ASKING, "if"),
  next_steps: opening(
    "to|for \\S+ to|that|we|i|(?!(missing|interesting|boring|confusing|nothing|something) )\\S+ing",
    ERRAND,
  ),
};
const REMARK = opening(
  "that|it|this|simple|good|bad|great|not|so|very|too|always|never|just|on|in|only|still|better|worth",
);
const JOINT = opening(`(is )?(to|that(?! ${AUXILIARY} ))|is(?= ${WHETHER} )|which is|namely|as follows|saying`);

/** The lane that a phrase names outright, at its start or its end. */
export function namingIn(phrase: Phrase): Naming | undefined {
  return (
    filed(phrase) ?? equated(phrase) ?? announced(phrase) ?? headed(phrase) ?? wrapped(phrase) ?? namingAtEnd(phrase)
  );
}

export function namingAtEnd(phrase: Phrase): Naming | undefined {
  const match = TRAILING.map((rule) => rule.exec(phrase.plain)).find(Boolean) ?? null;
  const lane = laneNamedIn(match);
  if (!match || !lane) return undefined;
  // "Hiring is a big decision" only describes, but "whether to hire is an open question" files.
  const describes = /^(?:is|it is|there is an?) /.test(match[0]) && !/open|next step|action|to do/.test(match[0]);
  return describes ? undefined : { lane, body: slice(phrase, 0, match.index) };
}

function filed(phrase: Phrase): Naming | undefined {
  const addressed = ADDRESSING.exec(phrase.plain);
  const isAddressed = addressed && (pausesAfter(phrase, addressed) || /s $|list|pile/.test(addressed[0]));
  const naming = after(phrase, FILING.exec(phrase.plain) ?? (isAddressed ? addressed : null));
  return naming && !isMereNoun(naming) ? withoutJoint(naming) : undefined;
}

function announced(phrase: Phrase): Naming | undefined {
  const naming = after(phrase, ANNOUNCING.exec(phrase.plain));
  if (!naming || isMereNoun(naming) || /^(?:to make|why|what (?!if)|how (?!about))/.test(notAsked(naming)))
    return undefined;
  return withoutJoint(naming);
}

function equated(phrase: Phrase): Naming | undefined {
  const match = EQUATING.exec(phrase.plain);
  const naming = after(phrase, match);
  if (!match || !naming) return undefined;
  const { owner, verb = "" } = match.groups ?? {};
  const isVague = VAGUE_NAME.test(match.groups?.lane ?? "") && !/^(?:my|our|another|one) /.test(match[0]);
  const isOffered =
    verb.endsWith(" be") || (naming.lane === "ideas" && owner !== "the " && !REMARK.test(naming.body.plain));
  return !isVague && (isOffered || COMPLEMENTS[naming.lane].test(naming.body.plain)) ? withoutJoint(naming) : undefined;
}

/** The name as a heading: "Decision, we ship in March". With no pause after it, the next words must fit. */
function headed(phrase: Phrase): Naming | undefined {
  const match = BARE.exec(phrase.plain);
  const naming = after(phrase, match);
  if (!match || !naming) return undefined;
  const name = match.groups?.lane ?? "";
  const { plain } = naming.body;
  if (!plain || pausesAfter(phrase, match)) return naming;
  if (
    /^an? /.test(match[0]) &&
    !/ (?:for|to) /.test(match[0]) &&
    !/^(?:we|i|what if) /.test(plain) &&
    naming.lane !== "questions"
  )
    return undefined;
  if (/^questions?$/.test(name))
    return ASKS.test(plain) && !/^questions (?:are|were|have|can|will) /.test(phrase.plain) ? naming : undefined;
  if (isMereNoun(naming) || (name === "to do" && NOT_A_TO_DO.test(plain))) return undefined;
  return VAGUE_NAME.test(name) && !STARTS_WORK.test(plain) ? undefined : withoutJoint(naming);
}

function wrapped(phrase: Phrase): Naming | undefined {
  const match = WRAPPING.exec(phrase.plain);
  const lane = laneNamedIn(match);
  const [start, end] = match?.indices?.groups?.body ?? [];
  if (!lane || start === undefined) return undefined;
  const body = slice(phrase, start, end);
  return whole(`${THIS}( down)?`).test(body.plain) ? undefined : { lane, body };
}

function after(phrase: Phrase, match: RegExpExecArray | null): Naming | undefined {
  const lane = laneNamedIn(match);
  return match && lane ? { lane, body: slice(phrase, match[0].length) } : undefined;
}

function pausesAfter({ words }: Phrase, match: RegExpExecArray): boolean {
  return words.findLast(({ at }) => at < match[0].length)?.pause ?? false;
}

function isMereNoun(naming: Naming): boolean {
  return MAKES_A_NOUN.test(notAsked(naming));
}

/** The body, unless it is a question in the questions' lane, which may start with any verb. */
function notAsked({ lane, body }: Naming): string {
  return lane === "questions" && ASKS.test(body.plain) ? "" : body.plain;
}

function withoutJoint({ lane, body }: Naming): Naming {
  return { lane, body: slice(body, JOINT.exec(body.plain)?.[0].length ?? 0) };
}
