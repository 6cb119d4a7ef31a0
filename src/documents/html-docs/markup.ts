// Reads the page's shell, or one region, into lines of visible text.
import { type Piece, piecesOf } from "./pieces.ts";
import { type Found, findSection, MARKER } from "./section-markup.ts";
import {
  attribute,
  descendants,
  type Element,
  innerSpan,
  isBlock,
  isDroppedOnWrite,
  isElement,
  isHidden,
  isText,
  type Node,
  outerSpan,
  parseHtml,
  tagsOf,
} from "./tree.ts";

/** Where something stands in the page. */
export interface Setting {
  /** The region that it is, or lies in. */
  readonly key?: string;
  readonly tag: string;
  readonly level?: number;
  readonly preformatted?: boolean;
  readonly hidden?: boolean;
  /** In a table, a menu or some other part that is not the running text. */
  readonly apart?: boolean;
}

export interface TextLine {
  readonly text: string;
  readonly pieces: readonly Piece[];
  readonly setting: Setting;
  /** Where in the source words would go if it has none. */
  readonly start: number | undefined;
}

/** The place of a region, whose content comes separately. */
export interface Slot {
  readonly key: string;
  readonly setting: Setting;
}

export interface Markup {
  readonly source: string;
  readonly setting: Setting;
  readonly parts: readonly (TextLine | Slot)[];
  readonly section: Found;
  /** Writing it back would lose something, such as a script or a nested region. */
  readonly fragile: boolean;
}

const REGION = "data-editable-region";
const APART = tagsOf("table nav header footer aside figure form details a button label");

export function readShell(source: string): Markup["parts"] {
  return new LineReader(source, undefined).read(parseHtml(source, "page"), { tag: "html" });
}

export function readRegion(source: string, setting: Setting): Markup {
  const nodes = parseHtml(source);
  const section = findSection(nodes, source);
  const fragile = descendants(nodes).some(
    (node) => isElement(node) && (isDroppedOnWrite(node) || nestedKey(node, setting) !== undefined),
  );
  const parts = new LineReader(source, section.husk?.from).read(nodes, setting);
  return { source, setting, parts, section, fragile };
}

export function linesOf({ parts }: Markup): TextLine[] {
  return parts.filter((part) => "text" in part);
}

function nestedKey(element: Element, { key }: Setting): string | undefined {
  const found = attribute(element, REGION);
  return found === key ? undefined : found;
}

function settingIn(element: Element, outer: Setting): Setting {
  const tag = element.tagName;
  return {
    key: outer.key,
    tag,
    level: /^h[1-6]$/.test(tag) ? Number(tag[1]) : outer.level,
    preformatted: outer.preformatted || tag === "pre",
    hidden: outer.hidden || isHidden(element),
    apart: outer.apart || APART.has(tag),
  };
}

class LineReader {
  readonly #source: string;
  readonly #huskAt: number | undefined;
  readonly #parts: (TextLine | Slot)[] = [];
  #pieces: Piece[] = [];
  #breaks = 0;

  constructor(source: string, huskAt: number | undefined) {
    this.#source = source;
    this.#huskAt = huskAt;
  }

  read(nodes: readonly Node[], setting: Setting): Markup["parts"] {
    for (const node of nodes) this.#visit(node, setting, setting, 0);
    this.#endLine(setting);
    if (this.#parts.length === 0) this.#parts.push({ text: "", pieces: [], setting, start: 0 });
    return this.#parts;
  }

  /** `block` is the setting of the nearest block, which is that of the line. */
  #visit(node: Node, outer: Setting, block: Setting, depth: number): void {
    if (isText(node) && !outer.hidden) {
      for (const piece of piecesOf(node, this.#source, depth, outer.preformatted === true)) this.#pieces.push(piece);
    }
    if (!isElement(node)) return;
    const setting = settingIn(node, outer);
    const isOurs = attribute(node, MARKER) === "section" || (depth === 0 && this.#isHusk(node));
    if (nestedKey(node, outer) !== undefined || isOurs) {
      this.#endLine(block);
      this.#slots(node, outer);
    } else if (node.tagName === "br" && !setting.hidden) {
      this.#pieces.push({ text: "\n", source: outerSpan(node), literal: false, depth });
    } else if (isBlock(node) && !setting.hidden) {
      this.#endLine(block);
      const breaks = this.#breaks;
      for (const child of node.childNodes) this.#visit(child, setting, setting, depth + 1);
      // A paragraph keeps its line when its words are deleted, so that an undo has somewhere to put them.
      this.#endLine(setting, breaks === this.#breaks ? innerSpan(node)?.from : undefined);
    } else {
      for (const child of node.childNodes) this.#visit(child, setting, block, depth + 1);
    }
  }

  #isHusk(element: Element): boolean {
    return this.#huskAt !== undefined && outerSpan(element)?.from === this.#huskAt;
  }

  /** What the shell holds inside a region's element is a placeholder, but for the regions nested there. */
  #slots(element: Element, outer: Setting): void {
    const [key, setting] = [nestedKey(element, outer), settingIn(element, outer)];
    if (key !== undefined) this.#parts.push({ key, setting: { ...setting, key } });
    for (const child of element.childNodes) if (isElement(child)) this.#slots(child, setting);
  }

  #endLine(setting: Setting, start?: number): void {
    const pieces = this.#pieces;
    const text = pieces.map((piece) => piece.text).join("");
    const isAllThereIs = this.#breaks === 0 && text !== "" && setting.key !== undefined;
    if (text.trim() !== "" || start !== undefined || isAllThereIs) this.#parts.push({ text, pieces, setting, start });
    this.#pieces = [];
    this.#breaks++;
  }
}
