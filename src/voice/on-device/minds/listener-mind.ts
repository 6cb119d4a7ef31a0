import { DuckError } from "../../../contracts/errors.ts";
import type { Lane } from "../../../contracts/lanes.ts";
import { hasHedge } from "../../../listener/hedges.ts";
import type { SpokenNote } from "../../../listener/notes.ts";
import type { Replacement } from "../../../listener/replacement.ts";
import { type Intent, understand } from "../../../listener/understand.ts";
import type { Conversation, UserTurn } from "../../../session/voice.ts";
import { foundLine, LINES, movedLine, pressLine, quote, recalledLines } from "./listener-lines.ts";
import type { Mind } from "./mind.ts";
import { asWritten } from "./spoken-edit.ts";

/** How long a turn can still be finished or labelled by the next one. */
const CARRY_MS = 30_000;
const EDIT_REASON = "You asked for this wording.";
const LONGEST_ECHO = 240;

/** The mind that needs no model: it follows the rules in `listener/`, and otherwise stays quiet. */
export function createListenerMind(): Mind {
  let listener: Listener | undefined;
  return {
    kind: "listener",
    join(conversation) {
      if (listener?.conversation !== conversation) listener = new Listener(conversation);
    },
    respond(turn, text) {
      if (!listener) throw new DuckError("not_started", "The listener has not started. Press Start.");
      return listener.respond(turn, text);
    },
    afterSilence: () => listener?.takeHedge(),
  };
}

class Listener {
  readonly conversation: Conversation;
  #previous: { readonly intent: Intent; readonly at: number; readonly offRecord: boolean } | undefined;
  /** What "that" means in "scratch that", when it is not the latest note. */
  #latest: "proposal" | "unfiled" | undefined;
  /** An edit whose words occur several times, until the user says which. */
  #undecided: Replacement | undefined;
  #hedge: string | undefined;
  #hasExplained = false;

  constructor(conversation: Conversation) {
    this.conversation = conversation;
  }

  async *respond(turn: UserTurn, text: string): AsyncGenerator<string> {
    const at = this.conversation.clock.now();
    const previous = this.#previous;
    const follows = previous && at - previous.at < CARRY_MS && previous.offRecord === turn.offRecord;
    const intents = understand(text, follows ? previous.intent : undefined);
    const intent = intents.at(-1);
    if (intent) this.#previous = { intent, at, offRecord: turn.offRecord };

    const hedged = intents.findLast((each) => each.kind === "talk" && hasHedge(each.text));
    this.#hedge =
      hedged?.kind === "talk" && !turn.offRecord && hedged.text.length <= LONGEST_ECHO ? hedged.text : undefined;

    for (const each of intents) yield* await this.#act(each, turn);
  }

  /** A hedged sentence of the last turn, once. */
  takeHedge(): string | undefined {
    const hedge = this.#hedge;
    this.#hedge = undefined;
    return hedge && `You said: ${quote(hedge)}`;
  }

  async #act(intent: Intent, turn: UserTurn): Promise<readonly string[]> {
    switch (intent.kind) {
      case "note":
        return this.#file(intent, turn);
      case "scratch":
        return this.#revise({ remove: true }, "Scratched.", turn);
      case "move":
        return this.#revise({ lane: intent.lane }, movedLine(intent.lane), turn);
      case "replace":
        return this.#propose(asWritten(intent.readings, await this.conversation.document()), undefined, turn);
      case "pick":
        return intent.occurrence === "last" ? [] : this.#propose(this.#undecided, intent.occurrence, turn);
      case "search":
        return this.#search(intent.query, turn);
      case "recall":
        return this.#recall(intent.lane);
      case "press":
        return [pressLine(intent.button)];
      case "request":
        return this.#explainOnce();
      default:
        return [];
    }
  }

  async #file({ lane, text, named }: SpokenNote, turn: UserTurn): Promise<string[]> {
    this.#latest = "unfiled";
    if (turn.offRecord) return named ? [LINES.offRecord] : [];
    const filed = await this.conversation.tools.run("append_session_note", { lane, text }, turn);
    if (!filed.ok) return [filed.message];
    this.#latest = undefined;
    return [];
  }

  async #revise(change: { lane?: Lane; remove?: boolean }, done: string, turn: UserTurn): Promise<string[]> {
    if (this.#latest === "proposal") return [pressLine("Dismiss")];
    if (this.#latest === "unfiled") return [LINES.nothingToScratch];
    const revised = await this.conversation.tools.run("revise_session_note", change, turn);
    return [revised.ok ? done : revised.message];
  }

  async #propose(edit: Replacement | undefined, occurrence: number | undefined, turn: UserTurn): Promise<string[]> {
    if (!edit) return [];
    const input = { ...edit, reason: EDIT_REASON, occurrence };
    const proposed = await this.conversation.tools.run("propose_document_edit", input, turn);
    this.#undecided = !proposed.ok && (proposed.code === "anchor_repeated" || occurrence) ? edit : undefined;
    this.#latest = proposed.ok ? "proposal" : "unfiled";
    return [proposed.ok ? LINES.proposed : proposed.message];
  }

  async #search(query: string, turn: UserTurn): Promise<string[]> {
    const found = await this.conversation.tools.run("search_context", { query }, turn);
    return [found.ok ? foundLine(query, found.value.results[0]) : found.message];
  }

  /** The section holds earlier sessions' notes too, and the record holds those that are not written yet. */
  async #recall(lane: Lane): Promise<string[]> {
    const { section } = await this.conversation.document();
    const held = this.conversation.record().notes.filter(({ hold }) => hold && hold.reason !== "suggested");
    const notes = [...(section.state === "present" ? section.notes : []), ...held];
    return recalledLines(
      lane,
      notes.filter((note) => note.lane === lane && !note.done).map(({ text }) => text),
    );
  }

  #explainOnce(): readonly string[] {
    const lines = this.#hasExplained ? [] : LINES.help;
    this.#hasExplained = true;
    return lines;
  }
}
