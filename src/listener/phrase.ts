/** Something said, with a plain spelling for rules to match, since a recogniser's capitals and commas vary. */
export interface Phrase {
  readonly text: string;
  /** Lower case, with no punctuation and no contractions. Every word, the last too, is followed by one space. */
  readonly plain: string;
  readonly words: readonly Word[];
}

interface Word {
  readonly plain: string;
  /** Its offset in the phrase's `plain`. */
  readonly at: number;
  /** Its offsets in the phrase's `text`, with the punctuation that clings to it. */
  readonly from: number;
  readonly to: number;
  /** Whether a comma or the like follows. */
  readonly pause: boolean;
}

const TOKEN = /[^\s,:;—–]+(?:[,:;—–]+| [-—–]+(?= ))?/g;

const SPELLED_OUT: readonly (readonly [RegExp, string])[] = [
  [/^let'?s$/, "lets"],
  [/^(?:can'?t|cannot)$/, "can not"],
  [/^won'?t$/, "will not"],
  [/^(do|does|did|is|are|was|were|has|have|had|could|would|should|must|need)n'?t$/, "$1 not"],
  [/^i'?m$/, "i am"],
  [/^ive$/, "i have"],
  [
    /^(it|that|what|here|there|who|how|where|nobody|somebody|someone|jury|mind)'s$|^(that|what|here|there)s$/,
    "$1$2 is",
  ],
  [/'re$/, " are"],
  [/'ve$/, " have"],
  [/'ll$/, " will"],
  [/'d$/, " would"],
  [/^gonna$/, "going to"],
  [/^gotta$/, "got to"],
  [/^wanna$/, "want to"],
  [/^dunno$/, "do not know"],
  [/^ok$/, "okay"],
  [/^todo(s?)$/, "to do$1"],
];

export function toPhrase(text: string): Phrase {
  let plain = "";
  const words = [...text.matchAll(TOKEN)].map(({ 0: token, index: from }): Word => {
    const [at, spelling] = [plain.length, spell(token)];
    plain += `${spelling} `;
    return { plain: spelling, pause: /[,:;.!?…—–-]$/.test(token), at, from, to: from + token.length };
  });
  return { text, plain, words };
}

function spell(token: string): string {
  const letters = token.toLowerCase().replace(/[’‘ʼ]/g, "'");
  const word = (letters.match(/[\p{L}\p{M}\p{N}]+(?:'\p{L}+)?/gu) ?? ["_"]).join(" ");
  const rule = SPELLED_OUT.find(([short]) => short.test(word));
  return rule ? word.replace(...rule) : word;
}

/** The words between two offsets of `plain`, as they were said. A hyphenated word is kept whole. */
export function slice(phrase: Phrase, start: number, end: number = phrase.plain.length): Phrase {
  const words = phrase.words.filter(({ at, plain }) => at + plain.length > start && at < end);
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last) return toPhrase("");
  return {
    text: phrase.text.slice(first.from, last.to),
    plain: phrase.plain.slice(first.at, last.at + last.plain.length + 1),
    words: words.map(({ plain, at, from, to, pause }) => ({
      plain,
      pause,
      at: at - first.at,
      from: from - first.from,
      to: to - first.from,
    })),
  };
}

/** Whether an offset of `plain` lies within a hyphenated word, such as "decision-making". */
export function splitsWord({ words }: Phrase, offset: number): boolean {
  return words.some(({ at, plain }) => at < offset && offset <= at + plain.length);
}

/** Whether the speaker paused just before an offset of `plain`. */
export function pausesAt({ words }: Phrase, offset: number): boolean {
  return words.findLast(({ at }) => at < offset)?.pause ?? false;
}

/** What a rule's named group matched, as it was said. */
export function captured(phrase: Phrase, match: RegExpExecArray, group: string): Phrase {
  const [start, end] = match.indices?.groups?.[group] ?? [0, 0];
  return slice(phrase, start, end);
}

/** Rules are regular expressions over `plain` that match whole words. */
export function opening(...wordings: readonly string[]): RegExp {
  return new RegExp(`^(?:${wordings.join("|")}) `, "d");
}

export function anywhere(...wordings: readonly string[]): RegExp {
  return new RegExp(`(?<![^ ])(?:${wordings.join("|")}) `, "d");
}

export function closing(...wordings: readonly string[]): RegExp {
  return new RegExp(`(?<![^ ])(?:${wordings.join("|")}) $`, "d");
}

export function whole(...wordings: readonly string[]): RegExp {
  return new RegExp(`^(?:${wordings.join("|")}) $`, "d");
}

/** In a rule, up to `count` words of any kind, each with its space. */
export function upTo(count: number): string {
  return `(?:\\S+ ){0,${count}}?`;
}
