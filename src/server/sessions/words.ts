import type { SessionEvent } from "../../contracts/events.ts";
import type { SessionRecord } from "../../contracts/record.ts";

const ACCENTS = /[\u0300-\u036f]/g;
/** In scripts that put no space between words, each character stands as a word, and a query is a run of them. */
const STANDS_ALONE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{ExtPict}]/gu;
const BETWEEN_WORDS = /[^\p{L}\p{N}\p{M}\p{ExtPict}]+/gu;

/** Lower-case words without accents, each after a space. Folding here makes both databases search alike. */
function toWords(...texts: readonly string[]): string {
  const folded = texts.join(" ").normalize("NFKD").toLowerCase().replace(ACCENTS, "").normalize("NFC");
  return ` ${folded.replace(STANDS_ALONE, " $& ")}`.replace(BETWEEN_WORDS, " ").trimEnd();
}

/** One LIKE pattern for each word of the query. Each matches at the start of a word, and holds no wildcard of the user's. */
export function patternsFor(query: string): string[] {
  const terms = query.split(/\s+/).map((term) => toWords(term));
  return [...new Set(terms)].filter(Boolean).map((term) => `%${term}%`);
}

export function wordsOfEvent(event: SessionEvent): string {
  switch (event.type) {
    case "started":
      return toWords(event.document.title);
    case "proposal":
      return toWords(event.before, event.after, event.reason);
    case "proposal_adjusted":
      return toWords(event.after);
    case "ended":
      return toWords(event.summary);
    default:
      return "text" in event ? toWords(event.text) : "";
  }
}

export function wordsOfRecord({ document, summary, transcript, notes, proposals }: SessionRecord): string {
  const said = [...transcript, ...notes].map(({ text }) => text);
  const proposed = proposals.flatMap(({ before, after, reason }) => [before, after, reason]);
  return toWords(document?.title ?? "", summary, said.join(" "), proposed.join(" "));
}
