import type { SearchResult } from "../../../contracts/events.ts";
import type { Lane } from "../../../contracts/lanes.ts";
import { clip, oneLine } from "../../../contracts/text.ts";

/** The listener's few fixed lines. Everything else that it says is quoted from the user or the document. */
export const LINES = {
  help: [
    "I have no model, so I only listen and take notes: ideas, decisions, open questions and next steps.",
    "I also understand “scratch that”, “replace X with Y”, “what does the document say about X” and “what did we decide”.",
    "For a partner that answers, add an OpenAI key with the key command, or set RUBBER_DUCK_CHAT_URL and RUBBER_DUCK_CHAT_MODEL to use your own model.",
  ],
  offRecord: "We are off the record, so I did not file that.",
  nothingToScratch: "I filed nothing from that, so there is nothing to scratch.",
  proposed: "I have proposed that. Press Apply if you want it.",
} as const;

const LONGEST_QUOTE = 300;
const MOST_RECALLED = 8;

const PLURALS: Readonly<Record<Lane, string>> = {
  ideas: "ideas",
  decisions: "decisions",
  questions: "open questions",
  next_steps: "next steps",
};

export function quote(text: string): string {
  return `“${clip(oneLine(text), LONGEST_QUOTE)}”`;
}

export function pressLine(button: string): string {
  return `I can’t do that on a spoken word. Press ${button}, or type /${button.toLowerCase()} in the terminal.`;
}

export function movedLine(lane: Lane): string {
  return `Moved to ${PLURALS[lane]}.`;
}

export function foundLine(query: string, best: SearchResult | undefined): string {
  if (!best) return `I found nothing about ${quote(query)}.`;
  const place = [best.file && `In ${best.file}`, best.heading && `${best.file ? "under" : "Under"} ${best.heading}`];
  return `${oneLine(place.filter(Boolean).join(", ")) || "It says"}: ${quote(best.text)}`;
}

export function recalledLines(lane: Lane, notes: readonly string[]): string[] {
  if (notes.length === 0) return [`There are no ${PLURALS[lane]} yet.`];
  const heading =
    notes.length > MOST_RECALLED
      ? `The last ${MOST_RECALLED} of ${notes.length} ${PLURALS[lane]}:`
      : `The ${PLURALS[lane]} so far:`;
  return [heading, ...notes.slice(-MOST_RECALLED).map(quote)];
}
