// parse5, with limits, and the questions that we ask of its nodes.
import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse, parseFragment } from "parse5";
import type { Span } from "../host.ts";
import { tooComplex } from "./problems.ts";

export type Node = DefaultTreeAdapterTypes.ChildNode;
export type Element = DefaultTreeAdapterTypes.Element;
export type TextNode = DefaultTreeAdapterTypes.TextNode;

export const DEEPEST_NESTING = 256;
const MOST_ELEMENTS = 200_000;

export const tagsOf = (names: string): ReadonlySet<string> => new Set(names.split(" "));

const UNSEEN = tagsOf(
  "head title script style template noscript noembed noframes iframe object select textarea datalist desc",
);
const BLOCKS = tagsOf(
  "address article aside blockquote caption dd details dialog div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary table tbody td tfoot th thead tr ul",
);
const DROPPED_ON_WRITE = tagsOf("script iframe frame frameset object embed");

/** A whole page, or a fragment whose nodes know where they are in `source`. Throws past the limits. */
export function parseHtml(source: string, kind: "page" | "fragment" = "fragment"): Node[] {
  // Misnested tags are reopened in every later block, so a short text can ask for very many elements.
  const mostElements = Math.min(MOST_ELEMENTS, source.length + 8);
  let [depth, elements] = [0, 0];
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    onItemPush() {
      if (++depth > DEEPEST_NESTING) throw tooDeep();
      if (++elements > mostElements) throw tooComplex("too many elements in one part");
    },
    onItemPop() {
      depth--;
    },
    // What strays into a table is moved before it. The default looks for the table from the far end each time.
    insertBefore(parent, node, reference) {
      parent.childNodes.splice(parent.childNodes.lastIndexOf(reference), 0, node);
      node.parentNode = parent;
    },
    insertTextBefore(parent, text, reference) {
      const previous = parent.childNodes[parent.childNodes.lastIndexOf(reference) - 1];
      if (previous && isText(previous)) previous.value += text;
      else treeAdapter.insertBefore(parent, defaultTreeAdapter.createTextNode(text), reference);
    },
  };
  if (kind === "page") return parse(source, { treeAdapter }).childNodes;
  return parseFragment(source, { treeAdapter, sourceCodeLocationInfo: true }).childNodes;
}

export function tooDeep(): Error {
  return tooComplex(`elements nested over ${DEEPEST_NESTING} deep`);
}

export function isElement(node: Node): node is Element {
  return "tagName" in node;
}

export function isText(node: Node): node is TextNode {
  return node.nodeName === "#text";
}

export function attribute({ attrs }: Element, name: string): string | undefined {
  return attrs.find((each) => each.name === name)?.value;
}

export function isBlock({ tagName }: Element): boolean {
  return BLOCKS.has(tagName);
}

export function isHidden(element: Element): boolean {
  if (UNSEEN.has(element.tagName) || attribute(element, "hidden") !== undefined) return true;
  return /(?:^|;)display:none/i.test(attribute(element, "style")?.replace(/\s/g, "") ?? "");
}

/** Whether the service's sanitiser would take something from this element if we wrote it back. */
export function isDroppedOnWrite({ tagName, attrs }: Element): boolean {
  const isUnsafe = ({ name, value }: Element["attrs"][number]): boolean =>
    name.startsWith("on") || /^(?:javascript:|vbscript:|data:text\/html)/i.test(value.trimStart());
  return DROPPED_ON_WRITE.has(tagName) || attrs.some(isUnsafe);
}

export function descendants(nodes: readonly Node[], found: Node[] = []): Node[] {
  for (const node of nodes) {
    found.push(node);
    if (isElement(node)) descendants(node.childNodes, found);
  }
  return found;
}

export function textOf(node: Node): string {
  if (!isElement(node)) return isText(node) ? node.value : "";
  if (isHidden(node)) return "";
  const text = node.childNodes.map(textOf).join("");
  return isBlock(node) || node.tagName === "br" ? ` ${text} ` : text;
}

/** `undefined` for a node that the parser made up. */
export function outerSpan({ sourceCodeLocation: location }: Node): Span | undefined {
  return location ? { from: location.startOffset, to: location.endOffset } : undefined;
}

/** `undefined` unless both of its tags are in the source. */
export function innerSpan({ sourceCodeLocation: location }: Element): Span | undefined {
  const { startTag, endTag } = location ?? {};
  return startTag && endTag && { from: startTag.endOffset, to: endTag.startOffset };
}

export function escapeText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
