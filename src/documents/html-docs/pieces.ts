import { decodeHTML } from "entities";
import type { Span } from "../host.ts";
import { outerSpan, type TextNode } from "./tree.ts";

/** Some of a line's text, and the source that it was read from. */
export interface Piece {
  readonly text: string;
  /** Absent where the parser had to repair the markup, so that no offset there can be trusted. */
  readonly source?: Span;
  /** The source is the text, unit for unit. An entity, a `<br>` or a wrapped line is not. */
  readonly literal: boolean;
  /** How many elements it lies in. */
  readonly depth: number;
}

const NOT_LITERAL = /&#?\w{1,32};?|[ \t\r\n]{2,}|[\r\n]/g;

/** Outside preformatted text, a line break in the source reads as one space, together with its indentation. */
export function piecesOf(node: TextNode, source: string, depth: number, preformatted: boolean): Piece[] {
  const read = (part: string): string => {
    if (part.startsWith("&")) return decodeHTML(part);
    if (preformatted) return withLineFeeds(part);
    return /[\r\n]/.test(part) ? " " : part;
  };
  const span = exactSpan(node, source);
  if (!span) {
    return [{ text: preformatted ? node.value : node.value.replace(/[ \t\r\n]+/g, " "), literal: false, depth }];
  }

  const pieces: Piece[] = [];
  let at = span.from;
  const take = (to: number, text?: string): void => {
    if (to > at) pieces.push({ text: text ?? source.slice(at, to), source: { from: at, to }, literal: !text, depth });
    at = to;
  };
  for (const { 0: part, index } of source.slice(span.from, span.to).matchAll(NOT_LITERAL)) {
    const text = read(part);
    if (text === part) continue;
    take(span.from + index);
    take(at + part.length, text);
  }
  take(span.to);
  return pieces;
}

function exactSpan(node: TextNode, source: string): Span | undefined {
  const span = outerSpan(node);
  if (!span) return undefined;
  // The parser drops a line break that follows `<pre>`.
  const dropped = /^\r?\n/.exec(source.slice(span.from, span.from + 2))?.[0].length ?? 0;
  return [span, { from: span.from + dropped, to: span.to }].find(
    ({ from, to }) => decodeHTML(withLineFeeds(source.slice(from, to))) === node.value,
  );
}

function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
