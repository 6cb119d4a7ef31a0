import { isAddressedToDuck } from "./addressed.ts";
import { type Command, commandIn } from "./commands.ts";
import { namingAtEnd } from "./cues/named.ts";
import { bare, withoutHesitations } from "./fillers.ts";
import { noteIn, type SpokenNote } from "./notes.ts";
import { quotedReplacement } from "./replacement.ts";
import { awaitsPoint, isTag, mend, thoughtsIn } from "./thoughts.ts";

export type Intent =
  | Command
  | SpokenNote
  /** Asked of the Duck, but beyond these rules. */
  | { readonly kind: "request" }
  /** A note whose point is still to come, such as "Decision" and then a pause. */
  | { readonly kind: "unfinished"; readonly text: string }
  /** Thinking aloud, with nothing to do. */
  | { readonly kind: "talk"; readonly text: string };

/**
 * What a turn asks for, in order. `previous` is the last intent of the turn just before, which this one may
 * finish ("Decision." … "We ship in March") or label ("Slate for the roof." … "That's a decision").
 */
export function understand(turn: string, previous?: Intent): Intent[] {
  const quoted = quotedReplacement(turn);
  if (quoted) return [{ kind: "replace", readings: [quoted] }];

  const intents: Intent[] = [];
  for (const thought of thoughtsIn(withoutHesitations(turn))) {
    if (!bare(thought).plain) continue;
    const intent = intents.length === 0 && previous ? following(previous, thought) : intentOf(thought);
    // What is taken back in the same breath is never written at all.
    if (intent.kind === "scratch" && intents.length > 0) intents.splice(-1, 1, { kind: "talk", text: "" });
    else intents.push(intent);
  }
  return intents;
}

function following(previous: Intent, thought: string): Intent {
  const phrase = bare(thought);
  const alone = intentOf(thought);
  if (previous.kind === "unfinished") {
    const standsAlone = alone.kind === "note" ? alone.named : alone.kind !== "talk";
    return standsAlone
      ? alone
      : intentOf(
          mend(`${previous.text.replace(/[.,:…]$/, "")}${/ to\W?$/.test(previous.text) ? "" : ","}`, phrase.text),
        );
  }
  if (!isTag(phrase)) return alone;
  if (previous.kind === "talk" && previous.text) return intentOf(`${previous.text} ${thought}`);
  const lane = namingAtEnd(phrase)?.lane;
  return previous.kind === "note" && lane && lane !== previous.lane ? { kind: "move", lane } : alone;
}

function intentOf(thought: string): Intent {
  const phrase = bare(thought);
  const intent = commandIn(phrase) ?? (isTag(phrase) ? undefined : noteIn(phrase));
  if (intent) return intent;
  if (awaitsPoint(phrase)) return { kind: "unfinished", text: phrase.text };
  return isAddressedToDuck(thought) ? { kind: "request" } : { kind: "talk", text: thought };
}
