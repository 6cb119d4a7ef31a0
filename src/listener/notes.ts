import { namingIn } from "./cues/named.ts";
import { naturalCue } from "./cues/natural.ts";
import { withoutFillers } from "./fillers.ts";
import type { Lane } from "./lanes.ts";
import { type Phrase, slice } from "./phrase.ts";

export interface SpokenNote {
  readonly kind: "note";
  readonly lane: Lane;
  /** The speaker's own words, less fillers and the lane's name. */
  readonly text: string;
  /** Whether the speaker named the lane outright. */
  readonly named: boolean;
}

/** A short lead-in gives a note its context. A longer one is other talk that the recogniser ran into it. */
const LONGEST_LEAD_IN = 16;

/** The note that one thought is, if it is one. */
export function noteIn(phrase: Phrase): SpokenNote | undefined {
  const naming = namingIn(phrase);
  if (naming) return toNote(naming.lane, withoutFillers(naming.body), true);

  const cue = naturalCue(phrase);
  if (!cue) return undefined;
  const leadIn = phrase.words.filter(({ at }) => at < cue.at).length;
  const canStandAlone = /^(?:i|we|lets|what if) /.test(phrase.plain.slice(cue.at));
  return toNote(cue.lane, leadIn > LONGEST_LEAD_IN && canStandAlone ? slice(phrase, cue.at) : phrase, false);
}

function toNote(lane: Lane, { text, plain }: Phrase, named: boolean): SpokenNote | undefined {
  if (!/[\p{L}\p{N}]/u.test(plain)) return undefined;
  const tidy = text
    .replace(/ ?[,:;—–-]$/, "")
    .replace(/^\p{Ll}(?=[\p{Ll}'’-]*(?:[ ,]|[.?!]?$))/u, (first) => first.toUpperCase());
  return { kind: "note", lane, text: tidy, named };
}
