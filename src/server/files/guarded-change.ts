import { asStorable } from "../../contracts/charset.ts";
import { DuckError } from "../../contracts/errors.ts";
import type { Charset, FileChange, GuardedSplices } from "../../contracts/routes/files.ts";
import { countOccurrences, shiftSplices, splitsPair, type TextSplice } from "../../contracts/splices.ts";

const REMEMBERED = 1000;

/** The change's splices in the offsets of `text`, or `undefined` if what it expects is not there. */
export function locate(change: GuardedSplices, text: string, isSameRevision: boolean): TextSplice[] | undefined {
  const at = isSameRevision ? change.expected.from : movedTo(change, text);
  if (at === undefined || at > text.length || !text.startsWith(change.expected.text, at)) return undefined;
  const splices = shiftSplices(change.splices, at);
  if (splices.some(({ from, to }) => splitsPair(text, from) || splitsPair(text, to))) {
    throw invalid("A splice cuts a character in two. Move its ends to whole characters.");
  }
  return splices;
}

export function checkOrder({ expected, splices }: GuardedSplices): void {
  const ends = [...splices.flatMap(({ from, to }) => [from, to]), expected.text.length];
  if (ends.some((end, index) => end < (ends[index - 1] ?? 0))) {
    throw invalid("The splices overlap or reach past the expected text. Give them in order and apart.");
  }
}

/** False when the file's encoding is not the one that the change was planned for. */
export function isStorable(splices: readonly TextSplice[], charset: Charset): boolean {
  return splices.every(({ text }) => asStorable(text, charset) === text);
}

/** What one file has seen lately of operations and writers, so that no request counts twice or out of turn. */
export class Ledger {
  readonly #written = new Map<string, number>();
  readonly #sequences = new Map<string, number>();

  /** The answer to a request that must not be carried out. */
  admit({ operationId, writer }: FileChange): "written" | "conflict" | undefined {
    const latest = Math.max(this.#sequences.get(writer.id) ?? 0, writer.sequence);
    remember(this.#sequences, writer.id, latest);
    if (this.#written.has(operationId)) return "written";
    return writer.sequence < latest ? "conflict" : undefined;
  }

  noteWritten({ operationId, writer }: FileChange): void {
    remember(this.#written, operationId, writer.sequence);
  }
}

function remember(recent: Map<string, number>, key: string, value: number): void {
  recent.delete(key);
  recent.set(key, value);
  const [oldest = key] = recent.keys();
  if (recent.size > REMEMBERED) recent.delete(oldest);
}

function movedTo({ expected, ifMoved }: GuardedSplices, text: string): number | undefined {
  if (!ifMoved?.tallies.every((tally) => countOccurrences(text, tally.text, tally.count + 1) === tally.count)) {
    return undefined;
  }
  if (ifMoved.find === "at_end") return text.endsWith(expected.text) ? text.length - expected.text.length : undefined;
  return countOccurrences(text, expected.text, 2) === 1 ? text.indexOf(expected.text) : undefined;
}

function invalid(message: string): DuckError {
  return new DuckError("invalid_request", message, { status: 400 });
}
