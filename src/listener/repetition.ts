import { type Content, contentOf } from "./content-words.ts";

const REMEMBERED = 50;
const IN_ONE = 0.6;
const IN_SEVERAL = 0.9;
/** Up to this many content words, a stretch is short. */
const SHORT = 7;
/** Up to this many, one new value is enough to be the point. */
const BRIEF = 16;

/** Hashed, so that fifty long stretches stay small. */
interface Remembered {
  readonly words: Uint32Array;
  readonly facts: Uint32Array;
  readonly wasShortRestatement: boolean;
}

/** Tells when an explanation has begun to go round in circles. */
export class RepetitionWatch {
  readonly #earlier: Remembered[] = [];

  /** Remembers the stretch too. One with no words is neither repetition nor remembered. */
  isRepetition(stretch: string): boolean {
    const content = contentOf(stretch);
    const words = new Set(Array.from(content.words, hash));
    if (words.size === 0) return false;

    const shared = this.#earlier.map((earlier) => earlier.words.filter((word) => words.has(word)));
    const repeated = this.#earlier.filter((_, i) => (shared[i]?.length ?? 0) >= IN_ONE * words.size);
    const isPatchwork = new Set(shared.flatMap((some) => [...some])).size >= IN_SEVERAL * words.size;
    const restates = (repeated.length > 0 || isPatchwork) && !this.#hasNewValues(content);
    const isShort = words.size <= SHORT;

    this.#earlier.push({
      words: Uint32Array.from(words),
      facts: Uint32Array.from(new Set(content.values.flatMap(factsOf))),
      wasShortRestatement: restates && isShort,
    });
    if (this.#earlier.length > REMEMBERED) this.#earlier.shift();
    // Saying the point once more, briefly, is how an explanation turns a corner.
    return restates && (!isShort || repeated.some(({ wasShortRestatement }) => wasShortRestatement));
  }

  /** A trace repeats its words at every step. Its point is a name whose value has changed, or values never seen. */
  #hasNewValues({ words, values }: Content): boolean {
    const asked = new Set(values.flatMap(factsOf));
    const known = new Set(this.#earlier.flatMap(({ facts }) => [...facts.filter((fact) => asked.has(fact))]));
    const facts = values.map(factsOf);
    const hasChanged = facts.some(([, name, pair]) => known.has(name) && !known.has(pair));
    return hasChanged || facts.filter(([value]) => !known.has(value)).length >= (words.size <= BRIEF ? 1 : 2);
  }
}

function factsOf({ name, value }: Content["values"][number]): [value: number, name: number, pair: number] {
  return [hash(`=${value}`), hash(`${name}=`), hash(`${name}=${value}`)];
}

/** FNV-1a. */
function hash(word: string): number {
  let value = 0x811c9dc5;
  for (let i = 0; i < word.length; i++) value = Math.imul(value ^ word.charCodeAt(i), 0x01000193);
  return value >>> 0;
}
