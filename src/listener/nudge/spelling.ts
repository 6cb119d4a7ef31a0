/** People write at the top and the bottom of a long paste, so only this much of each is read. */
const EDGE_LENGTH = 2000;

/** Less code, quotations and accents, in lower case. */
export function ownWords(message: string): string {
  const prose = message
    .split("```")
    .filter((_, part) => part % 2 === 0)
    .join("\n");
  const edges = prose.length > 2 * EDGE_LENGTH ? `${prose.slice(0, EDGE_LENGTH)}\n${prose.slice(-EDGE_LENGTH)}` : prose;
  return edges
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036F]/g, "")
    .normalize("NFC")
    .replace(/[’‘ʼ´]/g, "'")
    .replace(/^>.*$/gm, "")
    .replace(/["“](fix(?:ed|es)?|solved|solution)["”]/g, "$1")
    .replace(/`[^`\n]*`|["“「][^"”」\n]{0,200}["”」]|(?<![a-z])'(?:[^'\n]|'(?=[a-z])){1,200}'(?![a-z])/g, " x ");
}

const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/\b(?:can'?t|cannot)\b/g, "can not"],
  [/\bwon'?t\b/g, "will not"],
  [/'s been\b/g, " has been"],
  [/\bdose?n'?t\b/g, "does not"],
  [/\b(do|does|did|is|are|was|were|has|have|had|could|would|should)n'?t\b/g, "$1 not"],
  [/\b(it|that|there|here|what|bug|error|issue|problem)'s\b|\b(it|that)s(?= (?:still|not|back|the))/g, "$1$2 is"],
  [/\bnothing'?s\b/g, "nothing has"],
  [/'s(?= (?:still|not|back|there|right|the|an?)\b)(?<!let's)/g, " is"],
  [/'m\b|(?<=\bi)m(?= still)/g, " am"],
  [/'re\b/g, " are"],
  [/'ve\b|(?<=\bi)ve\b/g, " have"],
  [/'ll\b/g, " will"],
  [/(?<=\b(?:i|we|you))'d(?= [a-z]+(?:ed|lt)\b)/g, " had"],
  [/(?<=\b(?:i|we))'d\b/g, " would"],
  [/\btryed\b/g, "tried"],
  [/\bur\b/g, "your"],
  [/\bu\b/g, "you"],
  [/\bteh\b/g, "the"],
  [/\b(?:stiil|styl|sill)\b/g, "still"],
];

/** The words that the rules lean on most. */
const KEY_WORDS = (
  "still error problem working failing broken again persists change anything nothing suggestion already difference " +
  "happening crashes issue anyway before restarted"
).split(" ");
const WORDS_IN_THEIR_OWN_RIGHT = /^(?:erro|broke|filing|persist|noting|cashes)$/;

/** Mends a key word in which a letter was dropped, doubled or swapped. */
function corrected(word: string): string {
  return (
    KEY_WORDS.find((key) => key[0] === word[0] && isSlip(word, key) && !WORDS_IN_THEIR_OWN_RIGHT.test(word)) ?? word
  );
}

function isSlip(word: string, key: string): boolean {
  let same = 0;
  while (same < key.length && word[same] === key[same]) same++;
  const [typed, meant] = [word.slice(same), key.slice(same)];
  const swapped = meant.slice(1, 2) + meant.slice(0, 1) + meant.slice(2);
  return typed === meant.slice(1) || typed === key[same - 1] + meant || typed === swapped;
}

const LONGEST_SENTENCE = 400;

export interface Sentence {
  /** Words and commas between single spaces, with a comma at each end. */
  readonly words: string;
  readonly asks: boolean;
}

export function sentencesOf(text: string): Sentence[] {
  const spelled = SPELLINGS.reduce((soFar, [short, full]) => soFar.replace(short, full), text);
  return spelled.split(/(?<=[.!?;:])\s|\n/).map((sentence) => {
    const words = sentence
      .slice(0, LONGEST_SENTENCE)
      .replace(/[a-z]{4,}/g, corrected)
      .replace(/,|[—–]| - |\.\.\./g, " , ")
      .replace(/[^a-z0-9а-я_',-]+/g, " ");
    return { words: ` , ${words.trim()} , `, asks: sentence.trimEnd().endsWith("?") };
  });
}
