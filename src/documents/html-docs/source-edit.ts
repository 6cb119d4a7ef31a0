// Carries changes of visible text over to a region's source, touching no tag but `<br>`.
import { type Outcome, succeed } from "../../contracts/errors.ts";
import { applySplices, splitsPair } from "../../contracts/splices.ts";
import type { Splice } from "../host.ts";
import { linesOf, type Markup, readRegion, type TextLine } from "./markup.ts";
import type { Piece } from "./pieces.ts";
import { unsupportedPlace } from "./problems.ts";
import { escapeText } from "./tree.ts";

interface PlacedPiece extends Piece {
  readonly from: number;
  readonly to: number;
}

export function visibleText(markup: Markup): string {
  return linesOf(markup)
    .map(({ text }) => text)
    .join("\n");
}

/**
 * The first of the `remembered` ways to edit the source, or else one of our own, that reads as wished when it
 * is parsed again. `splices` are in the offsets of the region's visible text.
 */
export function editSource(
  region: Markup,
  splices: readonly Splice[],
  remembered: Iterable<Splice[]>,
): Outcome<Splice[]> {
  const text = visibleText(region);
  const expected = applySplices(text, splices);
  const readsRight = (edits: Splice[] | undefined): boolean =>
    edits !== undefined && visibleText(readRegion(applySplices(region.source, edits), region.setting)) === expected;
  for (const edits of remembered) if (readsRight(edits)) return succeed(edits);
  const lines = placeLines(region);
  const edits = [splices, withSpacesAround(text, splices)].map((way) => inSource(lines, way)).find(readsRight);
  return edits ? succeed(edits) : unsupportedPlace("would change the structure of its block, and not only the words");
}

function placeLines(region: Markup): (TextLine & { from: number; placed: PlacedPiece[] })[] {
  let at = -1;
  return linesOf(region).map((line) => {
    const from = ++at;
    const placed = line.pieces.map((piece) => {
      at += piece.text.length;
      return { ...piece, from: at - piece.text.length, to: at };
    });
    return { ...line, from, placed };
  });
}

function inSource(lines: ReturnType<typeof placeLines>, splices: readonly Splice[]): Splice[] | undefined {
  const edits: Splice[] = [];
  for (const whole of splices) {
    const line = lines.findLast(({ from }) => from <= whole.from);
    if (!line || whole.to > line.from + line.text.length) return undefined;
    const encode = (text: string): string =>
      line.setting.preformatted ? escapeText(text) : escapeText(text).replaceAll("\n", "<br>");
    if (line.placed.length === 0 && line.start !== undefined) {
      edits.push({ from: line.start, to: line.start, text: encode(whole.text) });
    }
    // Where a word is in several formats, such as 25<sup>th</sup>, the letters that stay keep theirs.
    const isMixed = new Set(piecesUnder(line.placed, whole).map(({ depth }) => depth)).size > 1;
    const splice = isMixed ? narrowed(whole, line.text.slice(whole.from - line.from, whole.to - line.from)) : whole;
    for (const [index, piece] of piecesUnder(line.placed, splice).entries()) {
      const edit = inPiece(piece, { ...splice, text: index === 0 ? splice.text : "" }, encode);
      if (!edit || edit.from < (edits.at(-1)?.to ?? 0)) return undefined;
      edits.push(edit);
    }
  }
  return edits;
}

/** An insertion between two pieces joins the outer one, so that a link or a bold word does not grow. */
function piecesUnder(pieces: readonly PlacedPiece[], { from, to }: Splice): PlacedPiece[] {
  if (from < to) return pieces.filter((piece) => piece.from < to && from < piece.to);
  const touching = pieces.filter((piece) => piece.from <= from && from <= piece.to);
  return touching.toSorted((a, b) => a.depth - b.depth).slice(0, 1);
}

function inPiece(piece: PlacedPiece, splice: Splice, encode: (text: string) => string): Splice | undefined {
  const { source, text } = piece;
  if (!source) return undefined;
  const [from, to] = [Math.max(splice.from - piece.from, 0), Math.min(splice.to - piece.from, text.length)];
  if (piece.literal) return { from: source.from + from, to: source.from + to, text: encode(splice.text) };
  if (to === 0) return { from: source.from, to: source.from, text: encode(splice.text) };
  if (from === text.length) return { from: source.to, to: source.to, text: encode(splice.text) };
  return { ...source, text: encode(text.slice(0, from) + splice.text + text.slice(to)) };
}

function narrowed({ from, to, text }: Splice, old: string): Splice {
  const shortest = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === text[head]) head++;
  if (splitsPair(old, head)) head--;
  while (head + tail < shortest && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  if (tail > 0 && splitsPair(old, old.length - tail)) tail--;
  return { from: from + head, to: to - tail, text: text.slice(head, text.length - tail) };
}

/** A space that comes to stand beside a wrapped line would be read as part of it, so both are written out. */
function withSpacesAround(text: string, splices: readonly Splice[]): Splice[] {
  let end = 0;
  return splices.map((splice, index) => {
    let { from, to } = splice;
    while (from > end && text[from - 1] === " ") from--;
    while (to < (splices[index + 1]?.from ?? text.length) && text[to] === " ") to++;
    end = to;
    return { from, to, text: text.slice(from, splice.from) + splice.text + text.slice(splice.to, to) };
  });
}
