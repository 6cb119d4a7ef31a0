import type { Charset } from "./routes/files.ts";

/** The characters of bytes 0x80 to 0x9F. The five that have none stand for themselves, so that they survive. */
export const WINDOWS_1252_EXTRAS = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ";

/** What a file cannot hold as it is. A NUL would make it read as binary, and a CR as a line break. */
export const UNSTORABLE: Readonly<Record<Charset, RegExp>> = {
  unicode: /[\0\r\p{Cs}]/gu,
  "windows-1252": new RegExp(`[^\\x01-\\x0C\\x0E-\\x7F\\xA0-\\xFF${WINDOWS_1252_EXTRAS}]`, "gu"),
};

/** Writes each character that `charset` lacks as a character reference. */
export function asStorable(text: string, charset: Charset): string {
  return text.replace(UNSTORABLE[charset], (character) => `&#${character.codePointAt(0)};`);
}
