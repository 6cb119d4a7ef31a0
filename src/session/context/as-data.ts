/**
 * Wraps text that a model must read as data. The tag ends in a mark that the text does not contain, so
 * nothing inside can close it, and the text itself stays exact for quoting.
 */
export function asData(label: string, text: string): string {
  let seed = hash(text);
  while (text.includes(markOf(seed))) seed = hash(`${seed}`);
  const tag = `${label}-${markOf(seed)}`;
  return `<${tag}>\n${text}\n</${tag}>`;
}

function markOf(seed: number): string {
  return seed.toString(16).padStart(8, "0");
}

/** FNV-1a. Equal text gets an equal mark, which keeps a model's prompt cache warm. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) value = Math.imul(value ^ text.charCodeAt(i), 0x01000193);
  return value >>> 0;
}
