import { createInterface } from "node:readline";

interface Input {
  readonly lines: AsyncIterable<string>;
  hasArrived(): boolean;
  close(): void;
}

/** Standard input, a line at a time. Lines that come before anyone reads are kept. */
export function inputLines(): Input {
  const reader = createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY });
  let hasArrived = false;
  reader.once("line", () => {
    hasArrived = true;
  });
  return {
    lines: reader[Symbol.asyncIterator](),
    hasArrived: () => hasArrived,
    close() {
      reader.close();
      process.stdin.destroy();
    },
  };
}
