/** Scripts that put no spaces between words, as the inside of a character class. */
export const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}ー`;

/** One character of a word, in a script that spaces its words. Needs the `v` flag. */
export const LETTER = String.raw`[[\p{L}\p{N}\p{M}]--[${UNSPACED}]]`;

const SINGLE_QUOTES = "'‘’‚‛′";
const WORD = String.raw`${LETTER}+(?:[${SINGLE_QUOTES}\u200C\u200D]${LETTER}+)*`;
const SYMBOL = String.raw`\p{RI}{2}|\S(?:[\p{M}\p{Emoji_Modifier}\u{E0020}-\u{E007F}]|\u200D\S)*`;
const TOKEN = new RegExp(String.raw`\s+|${WORD}|${SYMBOL}`, "gv");

/** Words, runs of whitespace and single symbols. Joined, they give the text back. */
export function tokenize(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

const SINGLE_QUOTE = new RegExp(`[${SINGLE_QUOTES}]`, "g");

/** Keeps every offset. */
export function straightenQuotes(text: string): string {
  return text.replace(SINGLE_QUOTE, "'").replace(/[“”„‟″]/g, '"');
}

// "can't", "is_cheap" and "3.5" are one word each; "_cheap_" is a word between two marks.
const INSIDE_WORD = new RegExp(
  [
    `(?<=${LETTER})(?=[${SINGLE_QUOTES}_]?${LETTER})`,
    `(?<=${LETTER}[${SINGLE_QUOTES}_])(?=${LETTER})`,
    String.raw`(?<=\d)(?=[.,]\d)|(?<=\d[.,])(?=\d)`,
  ].join("|"),
  "vy",
);

const graphemes = new Intl.Segmenter();

/** Whether text can be cut at `offset` without splitting a word or a character. */
export function isWordBoundary(text: string, offset: number): boolean {
  if (offset <= 0 || offset >= text.length) return true;
  if (text.charCodeAt(offset - 1) > 0x7f || text.charCodeAt(offset) > 0x7f) {
    const start = Math.max(0, offset - 64);
    const grapheme = graphemes.segment(text.slice(start, offset + 2)).containing(offset - start);
    if (grapheme?.index !== offset - start) return false;
  }
  INSIDE_WORD.lastIndex = offset;
  return !INSIDE_WORD.test(text);
}
