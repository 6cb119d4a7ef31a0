// What the service does to HTML: it cuts a page into regions, and sanitises what is written.
import { parse, parseFragment, serialize } from "parse5";
import { applySplices } from "../../../src/contracts/splices.ts";

// biome-ignore lint/suspicious/noExplicitAny: the fake takes whatever it is sent.
export type Json = any;

const REGION_TAGS = /^(p|h[1-6]|li|td|th|dt|dd|pre|caption|figcaption|address|blockquote)$/;
const HOLDS_BLOCKS = /^(ul|ol|dl|table|div)$/;
const REMOVED_TAGS = /^(script|iframe|frame|object|embed)$/;

function nodesUnder(node: Json): Json[] {
  return (node.childNodes ?? []).flatMap((child: Json) => [child, ...nodesUnder(child)]);
}

/** Each innermost text block becomes a region, which keeps its source byte for byte. */
export function splitPage(page: string, newKey: () => string) {
  const isRegion = (node: Json) =>
    REGION_TAGS.test(node.nodeName) &&
    node.sourceCodeLocation?.endTag &&
    !nodesUnder(node).some(({ nodeName }) => REGION_TAGS.test(nodeName) || HOLDS_BLOCKS.test(nodeName));
  const regions = new Map<string, string>();
  const placeholders = nodesUnder(parse(page, { sourceCodeLocationInfo: true }))
    .filter(isRegion)
    .map(({ sourceCodeLocation: { startTag, endTag } }) => {
      const key = newKey();
      regions.set(key, page.slice(startTag.endOffset, endTag.startOffset));
      return {
        from: startTag.endOffset - 1,
        to: endTag.startOffset,
        text: ` data-editable-region="${key}">{{${key}}}`,
      };
    });
  return { shell: applySplices(page, placeholders), regions };
}

export interface Sanitiser {
  /** Removes every `data-` attribute. */
  stripsMarkers?: boolean;
  /** Writes all markup out afresh, and not only that from which it removed something. */
  respells?: boolean;
}

export function sanitise(html: string, { stripsMarkers, respells }: Sanitiser) {
  const fragment = parseFragment(html);
  const before = serialize(fragment);
  const isUnsafe = ({ name, value }: Json) =>
    /^on|^data-editable-region$/.test(name) || /^\s*javascript:/i.test(value) || (stripsMarkers && /^data-/.test(name));
  for (const node of [fragment, ...nodesUnder(fragment)]) {
    node.childNodes &&= node.childNodes.filter(({ nodeName }: Json) => !REMOVED_TAGS.test(nodeName));
    node.attrs &&= node.attrs.filter((attribute: Json) => !isUnsafe(attribute));
  }
  const after = serialize(fragment);
  return respells || after !== before ? after : html;
}

export function escapeHtml(text: string) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}
