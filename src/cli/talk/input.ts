import type { Readable } from "node:stream";
import { LIMITS } from "../../contracts/limits.ts";

/** A stream's lines that are not blank. Those that come before anyone reads are kept. */
export class InputLines implements AsyncIterable<string> {
  readonly #stream: Readable;
  #waiting: string[] = [];
  #unfinished = "";
  /** A line past the limit is handed on at once, to be refused, and the rest of it is passed over. */
  #isSkipping = false;

  constructor(stream: Readable) {
    this.#stream = stream;
    stream.read(0);
  }

  get hasUnread(): boolean {
    return this.#waiting.length > 0 || this.#stream.readableLength > 0;
  }

  async *[Symbol.asyncIterator](): AsyncIterator<string> {
    let decoder: InstanceType<typeof TextDecoder> | undefined;
    for await (const bytes of this.#stream as AsyncIterable<Buffer>) {
      // Windows PowerShell's `>` writes UTF-16.
      decoder ??= new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8");
      yield* this.#take(decoder.decode(bytes, { stream: true }));
    }
    yield* this.#take("\n");
  }

  /** No further line is given out, even one that has arrived. */
  close(): void {
    this.#waiting = [];
    this.#unfinished = "";
    this.#stream.destroy();
  }

  *#take(text: string): Generator<string> {
    const lines = (this.#unfinished + text).split(/[\r\n]/);
    if (this.#isSkipping) lines.shift();
    this.#isSkipping = (lines.at(-1)?.length ?? Number.POSITIVE_INFINITY) > LIMITS.turnLength;
    this.#unfinished = this.#isSkipping ? "" : (lines.pop() ?? "");
    this.#waiting = lines.filter((line) => line.trim() !== "");
    for (let line = this.#waiting.shift(); line !== undefined; line = this.#waiting.shift()) yield line;
  }
}
