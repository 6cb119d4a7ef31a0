// Control characters (terminal escapes among them), direction overrides, noncharacters and lone surrogates.
const UNSAFE = /(?![\t\n])[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\u202A-\u202E\u2066-\u2069]/gu;

/** Keeps tabs and line feeds; drops whatever could steer a terminal or disguise text. */
export function printable(text: string): string {
  return text.replace(/\r\n?|[\v\f]/g, "\n").replace(UNSAFE, "");
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

/** At most `length` units, ending in an ellipsis if anything was cut. Never splits a surrogate pair. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, Math.max(0, length - 1)).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** Makes one line of text read literally in Markdown: no emphasis, link, tag, comment or block marker. */
export function escapeMarkdown(line: string): string {
  return line
    .replace(/[\\`*[\]~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&")
    .replace(/&(?=#?\w{1,32};)/g, "&amp;")
    .replace(/</g, "&lt;")
    .replace(/^[#>+=|-]/, "\\$&")
    .replace(/^(\d{1,9})([.)])(?=\s|$)/, "$1\\$2");
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}
