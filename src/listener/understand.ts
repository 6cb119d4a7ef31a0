import { isAddressedToDuck } from "./addressed.ts";
import { type Command, commandIn } from "./commands.ts";
import { namingAtEnd } from "./cues/named.ts";
import { cutThoughts } from "./cutting.ts";
import { bare, withoutHesitations } from "./fillers.ts";
import { awaitsPoint, isTag, join, joinSentences, labels } from "./joining.ts";
import { noteIn, type SpokenNote } from "./notes.ts";
import { anywhere, opening } from "./phrase.ts";
import { quotedReplacement } from "./replacement.ts";
import { splitSentences } from "./sentences.ts";

export type Intent =
  | Command
  | SpokenNote
  /** Asked of the Duck, but beyond these rules. */
  | { readonly kind: "request"; readonly text: string }
  /** A note whose point is still to come, such as "Decision" and then a pause. */
  | { readonly kind: "unfinished"; readonly text: string }
  /** Thinking aloud, with nothing to do. */
  | { readonly kind: "talk"; readonly text: string };

/** A question of fact, as one would put to any assistant, with no sign that the speaker is asking themselves. */
const ASKS_A_FACT = opening("(what|who|when|where|which|why|how( many| much| long)?)( \\S+)? (is|are|does|do|did)");
const ASKS_ONESELF = anywhere("i|we|me|us|my|our|not|that|this|it");

/**
 * What a turn asks for, in order. `previous` is the last intent of the turn just before, which this one may
 * finish ("Decision." … "We ship in March") or label ("Slate for the roof." … "That's a decision").
 */
export function understand(turn: string, previous?: Intent): Intent[] {
  const quoted = quotedReplacement(turn);
  if (quoted) return [{ kind: "replace", readings: [quoted] }];

  const intents: Intent[] = [];
  for (const thought of joinSentences(splitSentences(withoutHesitations(turn))).flatMap(cutThoughts)) {
    if (!bare(thought).plain) continue;
    const intent = intents.length === 0 && previous ? following(previous, thought) : intentOf(thought);
    // What is taken back in the same breath is never written at all.
    const takesBack = intent.kind === "scratch" && intents.length > 0 && intents.at(-1)?.kind !== "scratch";
    if (takesBack) intents.splice(-1, 1, { kind: "talk", text: "" });
    else intents.push(intent);
  }
  const [only, ...others] = intents;
  return only?.kind === "talk" && others.length === 0 && asksAFact(only.text)
    ? [{ ...only, kind: "request" }]
    : intents;
}

function following(previous: Intent, thought: string): Intent {
  const phrase = bare(thought);
  const alone = intentOf(thought);
  switch (previous.kind) {
    case "unfinished": {
      if (alone.kind === "scratch") return { kind: "talk", text: "" };
      const standsAlone = alone.kind === "note" ? alone.named : ["search", "recall", "press"].includes(alone.kind);
      return standsAlone ? alone : intentOf(join(previous.text, bare(previous.text), phrase.text));
    }
    case "talk":
    case "request":
      return previous.text && labels(bare(previous.text), phrase) ? intentOf(`${previous.text} ${thought}`) : alone;
    case "note": {
      const lane = isTag(phrase) ? namingAtEnd(phrase)?.lane : undefined;
      return lane && lane !== previous.lane ? { kind: "move", lane } : alone;
    }
    default:
      return alone;
  }
}

function intentOf(thought: string): Intent {
  const phrase = bare(thought);
  const command = commandIn(phrase);
  if (command) return command;
  if (awaitsPoint(phrase)) return { kind: "unfinished", text: phrase.text };
  const note = isTag(phrase) ? undefined : noteIn(phrase);
  if (!note) return { kind: isAddressedToDuck(thought) ? "request" : "talk", text: thought };
  // "Quick question: what does the document say about tax?" is put to the Duck, and is no open question.
  const isPutToDuck =
    note.lane === "questions" && note.named && !/\bopen /.test(phrase.plain) && isAddressedToDuck(note.text);
  return isPutToDuck ? (commandIn(bare(note.text)) ?? { kind: "request", text: thought }) : note;
}

function asksAFact(text: string): boolean {
  const { plain } = bare(text);
  return ASKS_A_FACT.test(plain) && !ASKS_ONESELF.test(plain);
}
