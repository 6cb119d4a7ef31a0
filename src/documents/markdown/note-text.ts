import { decodeHTMLStrict } from "entities/decode";
import { asStorable } from "../../contracts/charset.ts";
import type { Charset } from "../../contracts/routes/files.ts";
import { escapeMarkdown, oneLine } from "../../contracts/text.ts";
import type { SectionNote } from "../host.ts";

const ITEM_START = /^([ \t]*(?:[-+*]|\d{1,9}[.)])[ \t]*)(\[[ xX]\](?:[ \t]+|$))?/;
const ESCAPE = /\\([!-/:-@[-`{-~])|&#?\w{1,32};/g;
const MARKUP = /^[ \t]{0,32}(?:>[ \t]{0,4})+|\]\([^()[\]\s]{0,2000}\)|(?<!\\)[*_~`[\]]/gm;

export interface ItemText {
  /** The indentation, the list marker and the space after it. */
  readonly bullet: string;
  readonly isTask: boolean;
  readonly done: boolean;
  readonly text: string;
  /** `text` as the file spells it, with whatever Markdown a person put in. */
  readonly source: string;
}

/** Reads the first paragraph of a list item, from the start of its line. */
export function readItem(paragraph: string): ItemText {
  const [start = "", bullet = "", box] = ITEM_START.exec(paragraph) ?? [];
  const source = paragraph.slice(start.length);
  return { bullet, isTask: box !== undefined, done: /x/i.test(box ?? ""), text: oneLine(unescaped(source)), source };
}

/** What follows the bullet. Words that are the same as in `earlier` keep their spelling, and a task stays a task. */
export function writeItem(note: SectionNote, charset: Charset, earlier?: ItemText): string {
  const words = earlier?.text === note.text ? earlier.source : asStorable(escapeMarkdown(oneLine(note.text)), charset);
  if (note.done) return `[x] ${words}`;
  return earlier?.isTask ? `[ ] ${words}` : words;
}

/** Drops emphasis, code, link and quote marks, without telling them from those that are meant literally. */
export function withoutMarkup(source: string): string {
  return unescaped(source.replace(MARKUP, ""));
}

function unescaped(source: string): string {
  return source.replace(ESCAPE, (found, escaped?: string) => escaped ?? decodeHTMLStrict(found));
}
