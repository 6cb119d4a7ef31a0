import type { Snapshot } from "../../../documents/host.ts";
import type { Replacement } from "../../../listener/replacement.ts";

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const BETWEEN_WORDS = "[^\\p{L}\\p{M}\\p{N}]{1,3}";
const MOST_WORDS = 200;

/**
 * Nobody can say a capital letter, a comma or a hyphen. This picks the reading whose words are in the
 * document, and spells them as the document does. With no such reading, the tool will say so of the first.
 */
export function asWritten(readings: readonly Replacement[], { blocks }: Snapshot): Replacement | undefined {
  for (const reading of readings) {
    const spellings = spellingsOf(reading.before, blocks);
    const [first] = spellings;
    if (spellings.some((spelling) => reading.before.includes(spelling))) return reading;
    if (first) return { before: first, after: inCaseOf(first, reading) };
  }
  return readings[0];
}

function spellingsOf(spoken: string, blocks: Snapshot["blocks"]): string[] {
  const words = spoken.match(WORD) ?? [];
  if (words.length === 0 || words.length > MOST_WORDS) return [];
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${words.join(BETWEEN_WORDS)}(?![\\p{L}\\p{N}])`, "giu");
  return [...new Set(blocks.flatMap(({ text }) => text.match(pattern) ?? []))];
}

/** New words take the capital of those they replace, where it was the document that supplied it. */
function inCaseOf(written: string, { before, after }: Replacement): string {
  const gainedCapital = /^\p{Lu}(?!\p{Lu})/u.test(written) && /^\p{Ll}/u.test(before);
  return gainedCapital ? after.replace(/^\p{Ll}/u, (first) => first.toUpperCase()) : after;
}
