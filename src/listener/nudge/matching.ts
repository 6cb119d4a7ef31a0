// A rule is a regular expression over whole words in lower case. Every clause stands between two commas.

export function anyOf(...wordings: readonly string[]): string {
  return `(?:${wordings.join("|")})`;
}

/** Up to `count` words of any kind, each with its space. It does not cross a comma. */
export function gap(count: number): string {
  return `(?:[^ ,]+ ){0,${count}}?`;
}

/** The words that follow, each after its space, up to a comma or one of `stops`. */
export function until(stops: string): string {
  return `(?: (?!(?:${stops}) )[^ ,]+)*`;
}

export function says(rules: readonly string[], text: string): boolean {
  return compile(rules, text, "").test(text);
}

export function withoutMatches(rules: readonly string[], text: string, standIn: string): string {
  return text.replace(compile(rules, text, "g"), standIn);
}

const LITERAL = /(?<!\\)[a-z]{3,}(?![?*+{])/g;

/**
 * Rules as one expression, good for `text` alone: each literal that the text lacks becomes `[]`, which
 * matches nothing. Compiling them all takes longer than starting Node, and the hook runs once.
 */
function compile(rules: readonly string[], text: string, flags: string): RegExp {
  const possible = rules.join("|").replace(LITERAL, (literal) => (text.includes(literal) ? literal : "[]"));
  return new RegExp(`(?<![^ ])(?:${possible})(?![^ ])`, flags);
}
