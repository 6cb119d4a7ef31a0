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
    .replace(/`[^`\n]*`|["“「][^"”」\n]{0,200}["”」]|(?<![a-z])'(?:[^'\n]|'(?=[a-z])){1,200}'(?![a-z])/g, " x ");
}

const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/\b(?:can'?t|cannot)\b/g, "can not"],
  [/\bwon'?t\b/g, "will not"],
  [/\b(do|does|did|is|are|was|were|has|have|had|could|would|should)n'?t\b/g, "$1 not"],
  [/\b(it|that|there|bug|error|issue|problem)'s\b|\b(it|that)s(?= (?:still|not|back))/g, "$1$2 is"],
  [/'m\b/g, " am"],
  [/'re\b/g, " are"],
  [/'ve\b/g, " have"],
  [/\btryed\b/g, "tried"],
];

/** The words that the rules lean on most, each with a letter dropped, doubled or swapped. */
const TYPOS = new Map(
  [
    "still",
    "error",
    "problem",
    "working",
    "failing",
    "broken",
    "again",
    "persists",
    "change",
    "anything",
    "suggestion",
  ].flatMap((word) =>
    [...word].slice(1).flatMap((letter, i): [string, string][] => {
      const [start, rest] = [word.slice(0, i + 1), word.slice(i + 2)];
      const slips = [start + rest, start + letter + letter + rest, start + rest.slice(0, 1) + letter + rest.slice(1)];
      return slips.filter((slip) => !["broke", "filing", "persist"].includes(slip)).map((slip) => [slip, word]);
    }),
  ),
);

function corrected(word: string): string {
  return TYPOS.get(word) ?? word;
}

/** Words and commas, each between single spaces. */
export function spaced(sentence: string): string {
  const spelled = SPELLINGS.reduce(
    (text, [short, full]) => text.replace(short, full),
    sentence.replace(/[a-z]+/g, corrected),
  );
  return ` ${spelled
    .replace(/,|[—–]| - /g, " , ")
    .replace(/[^a-z0-9а-я_',-]+/g, " ")
    .trim()} `;
}
