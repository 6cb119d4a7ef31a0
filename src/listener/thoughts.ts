import { SCRATCH } from "./commands.ts";
import { namingAtEnd, namingIn } from "./cues/named.ts";
import { isUnfinishedCue, naturalCue, tagOf } from "./cues/natural.ts";
import { bare, withoutFillers } from "./fillers.ts";
import { noteIn } from "./notes.ts";
import { anywhere, closing, opening, type Phrase, slice, toPhrase } from "./phrase.ts";
import { splitSentences } from "./sentences.ts";

// A recogniser puts a full stop at each breath, or none at all. So its sentences are joined where one
// thought plainly goes on, and cut where a new one plainly starts.

const DANGLES = closing(
  "to|the|an?|my|our|of|with|and|or|but|because|if|whether|we|i|not|word|phrase|^replace.{0,200} by",
);
const GOES_ON = opening(
  "(but|and|just) (not|never|only|no|without)|not(?! (sure|clear|that|bad|really) )|unless|except|because|provided|as long as|so that",
  "instead of|rather than|with|without|until|or(?! (maybe|perhaps|we|else) )",
);

const JOINS = closing("and|also|plus|then|so|okay|oh|anyway|alright|right|yeah|now|but");
/** These start a thought even with no comma or "and" before them. */
const STARTS_ANYWHERE = opening(
  "what if|how about|(i|we) (have )?decided|i (also |still )?need to|lets go with|remind me to|note to self",
  "(another|new|quick) (idea|decision|question)|(open question|next step|action item)(?! (is|was|of|for|in|and) )|(decision|idea) (we|i)",
);
/** After these, the same words are part of the thought before: "the next step", "whether we decided to". */
const EMBEDS = closing(
  "the|an?|my|our|your|their|this|that|no|any|every|one|first|good|bad|as|of|to|is|was|if|whether|because|since|when|think|guess|maybe",
  "says?|said|reads|asks|with|what|which|why|how|where|all|something|things?|decided|agreed",
);
const SCRATCHES = anywhere(
  `(?<=^|(no|wait|actually|sorry|oh|okay) )${SCRATCH}`,
  `(?<!(to|not|will|could|might|can|would|should|you|i|we|lets) )${SCRATCH}(?= $)`,
);
const SHORTEST_THOUGHT = 3;
/** How many words are looked at to tell whether a thought starts. It keeps the cost of a long turn linear. */
const LOOK_AHEAD = 30;
/** A longer stretch with no new cue is cut, so that no rule ever meets unbounded text. */
const LONGEST_THOUGHT = 400;

/** Cuts a turn into thoughts, each of which may be one note or one command. */
export function thoughtsIn(text: string): string[] {
  const joined: string[][] = [];
  let last: string | undefined;
  for (const sentence of splitSentences(text)) {
    const phrase = bare(sentence);
    const open = joined.at(-1);
    if (
      open &&
      last !== undefined &&
      (isUnfinished(bare(last)) || GOES_ON.test(toPhrase(sentence).plain) || isTag(phrase))
    ) {
      if (phrase.plain) open.push(sentence);
    } else {
      joined.push([sentence]);
    }
    if (phrase.plain || joined.at(-1) !== open) last = sentence;
  }
  return joined.flatMap((sentences) => aroundScratch(toPhrase(sentences.reduce(mend)))).flatMap(atNewCues);
}

/** Whether the point is still to come: a lane's name alone, or half a cue. */
export function awaitsPoint(phrase: Phrase): boolean {
  if (isTag(phrase)) return false;
  return (
    namingIn(phrase)?.body.plain === "" || isUnfinishedCue(phrase) || /^(?:i|we) (?:need|have) to $/.test(phrase.plain)
  );
}

/** Whether a phrase does nothing but say what the one before it was: "That's a decision." */
export function isTag(phrase: Phrase): boolean {
  return namingAtEnd(phrase)?.body.plain === "" || tagOf(phrase)?.at === 0;
}

/** Joins two sentences, and takes out a full stop that only marked a breath. */
export function mend(first: string, second: string): string {
  const breaks = DANGLES.test(toPhrase(first.slice(-220)).plain);
  return breaks
    ? `${first.replace(/(?:\.{3}|[.…])$/, "")} ${second.replace(/^\p{Lu}(?=\p{Ll})/u, lowerIfCommon)}`
    : `${first} ${second}`;
}

function lowerIfCommon(letter: string, _: number, sentence: string): string {
  return /^(?:The|An?|We|Our|My|It|To|With)\b/.test(sentence) ? letter.toLowerCase() : letter;
}

function isUnfinished(phrase: Phrase): boolean {
  return (
    (DANGLES.test(phrase.plain) &&
      !phrase.text.endsWith("?") &&
      !/ (?:or|why|hope|guess) not $/.test(` ${phrase.plain}`)) ||
    awaitsPoint(phrase)
  );
}

function aroundScratch(phrase: Phrase): Phrase[] {
  const match = SCRATCHES.exec(phrase.plain);
  if (!match) return [phrase];
  const end = match.index + match[0].length;
  const rest = slice(phrase, end);
  const paused = phrase.words.findLast(({ at }) => at < end)?.pause;
  // "Scratch that itch" is no command.
  if (rest.plain && !paused && !noteIn(withoutFillers(rest))) return [phrase];
  return [slice(phrase, 0, match.index), slice(phrase, match.index, end), rest].filter(({ plain }) => plain);
}

function atNewCues(phrase: Phrase): string[] {
  const { words, text } = phrase;
  const between = (from: number, to: number): string =>
    text.slice(words[from]?.from, words[Math.min(to, words.length) - 1]?.to);
  const thoughts: string[] = [];
  let start = 0;
  for (const [index, word] of words.entries()) {
    const previous = words[index - 1];
    if (!previous || index - start < SHORTEST_THOUGHT) continue;
    const joined = previous.pause || JOINS.test(`${previous.plain} `);
    const mayStart =
      joined || (STARTS_ANYWHERE.test(phrase.plain.slice(word.at, word.at + 60)) && !EMBEDS.test(`${previous.plain} `));
    const isNew =
      mayStart &&
      startsAnother(() => bare(between(start, index)), toPhrase(between(index, index + LOOK_AHEAD)), previous.plain);
    if (isNew || index - start >= LONGEST_THOUGHT) {
      thoughts.push(
        between(start, index).replace(/(?:[, ]+(?:and|also|plus|then|so|okay|oh|anyway|but)){1,3},?$/i, ""),
      );
      start = index;
    }
  }
  return [...thoughts, between(start, words.length)];
}

function startsAnother(soFar: () => Phrase, next: Phrase, joint: string): boolean {
  const naming = namingIn(next);
  const isNamed = naming !== undefined && naming.body.plain !== "" && !next.plain.startsWith(naming.body.plain);
  const cue = isNamed ? undefined : naturalCue(next);
  if (
    !isNamed &&
    (cue?.at !== 0 || tagOf(next) || !/^(?:i|we|lets|what if|how about|maybe|remind|note|do not) /.test(next.plain))
  )
    return false;

  const current = soFar();
  const note = noteIn(current);
  if (isNamed) return !awaitsPoint(current) && !/ (?:says?|said|reads|asks) $/.test(current.plain);
  // "Decision: it is late, so we will drop it" is one note, and "but" qualifies what came before.
  if (!note || joint === "but" || (note.named && joint === "so")) return false;
  return note.lane !== cue?.lane || /^(?:and|also|plus)$/.test(joint) || STARTS_ANYWHERE.test(next.plain);
}
