import { understand } from "../../../listener/understand.ts";

const CUTS_IN = /\b(stop|wait|(hold|hang) on|quiet|shut up|enough|never ?mind|not (that|now)|wrong)\b|^no\b/i;

/** Whether a few words are a way of cutting in, a command or a note, which a garbled echo hardly ever is. */
export function isDeliberate(words: string): boolean {
  if (CUTS_IN.test(words)) return true;
  // A lone "two" would pick an occurrence, and is as likely a scrap of "to".
  return words.includes(" ") && understand(words).some(({ kind }) => kind !== "talk" && kind !== "unfinished");
}
