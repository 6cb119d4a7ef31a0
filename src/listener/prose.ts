/** Stands for each character of a code span. It is no letter, space or punctuation mark. */
const MASK = "\uFFFC";

const FENCE = /`{3,}|^~{3,}/;
const QUOTE_MARKS = /^(?:>[ \t]?)+/;
const LIST_MARKERS = /^(?:(?:[-*+•–]|\(?\d{1,3}[.)]|\(?[a-z]\))(?:\s+|$)(?:\[[ xX]\]\s+)?){1,4}/;
const HEADING_MARKER = /^#{1,6}\s+/;
const RULE_OR_TABLE_ROW = /^(?:[-*_=\s]{3,}$|\|)/;
const CODE_INDENT = 4;

/** The paragraphs, headings and list items of Markdown text, each on one line, less markers and code blocks. */
export function proseBlocks(text: string): string[] {
  const blocks: string[][] = [];
  let open: string[] | undefined;
  /** How far the prose is indented. Undefined in a list, where indenting means no code. */
  let margin: number | undefined;

  for (const line of linesOutsideFences(text)) {
    const indent = line.replaceAll("\t", "    ").search(/\S/);
    const content = line.trim().replace(QUOTE_MARKS, "").trim();
    const mayBeCode = !open || open.at(-1)?.endsWith(":");
    const isIndentedCode = mayBeCode && margin !== undefined && indent >= margin + CODE_INDENT;
    if (!content || isIndentedCode || RULE_OR_TABLE_ROW.test(content)) {
      open = undefined;
      continue;
    }
    const words = content.replace(LIST_MARKERS, "").replace(HEADING_MARKER, "");
    if (!open || words !== content) {
      const inList = LIST_MARKERS.test(content) || (blocks.length > 0 && margin === undefined && indent > 0);
      margin = inList ? undefined : indent;
      open = [];
      blocks.push(open);
    }
    open.push(words);
    if (HEADING_MARKER.test(content)) open = undefined;
  }
  return blocks.map((lines) => lines.join(" ").replace(/\s+/g, " ").trim()).filter(Boolean);
}

/** A fenced block becomes a blank line. One that is never closed runs to the end. */
function* linesOutsideFences(text: string): Generator<string> {
  let fence: string | undefined;
  for (const line of text.split(/\r\n?|\n/)) {
    const content = line.trim();
    if (fence) {
      if (content.startsWith(fence) || content.endsWith(fence)) fence = undefined;
      continue;
    }
    const opening = FENCE.exec(content);
    if (!opening) {
      yield line;
    } else if (content.includes(opening[0], opening.index + opening[0].length)) {
      yield opening.index === 0 && content.endsWith(opening[0]) ? "" : line;
    } else {
      fence = opening[0];
      yield* [content.slice(0, opening.index), ""];
    }
  }
}

/** Blanks out each code span, backticks included, and keeps every offset. A stray backtick opens nothing. */
export function maskCode(text: string): string {
  const runs = [...text.matchAll(/`+/g)];
  const lastOfLength = new Map(runs.map((run) => [run[0], run.index]));
  let masked = "";
  let opening: RegExpExecArray | undefined;
  for (const run of runs) {
    if (!opening) {
      if (lastOfLength.get(run[0]) !== run.index) opening = run;
    } else if (run[0] === opening[0]) {
      masked += text.slice(masked.length, opening.index) + MASK.repeat(run.index + run[0].length - opening.index);
      opening = undefined;
    }
  }
  return masked + text.slice(masked.length);
}
