/**
 * Wraps text that a model must read as data. The tag ends in a mark that the text does not contain, so
 * nothing inside can close it, and the text itself stays exact for quoting.
 */
export function asData(label: string, text: string): string {
  let mark = hash(text).toString(16).padStart(8, "0");
  // A text can be built to hold its own hash. Doubling outgrows it in a few steps, where rehashing could cycle.
  while (text.includes(mark)) mark += mark;
  const tag = `${label}-${mark}`;
  return `<${tag}>\n${text}\n</${tag}>`;
}

/** FNV-1a. Equal text gets an equal mark, which keeps a model's prompt cache warm. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) value = Math.imul(value ^ text.charCodeAt(i), 0x01000193);
  return value >>> 0;
}
