import { readFileSync } from "node:fs";
import { understand } from "../../src/listener/understand.ts";

/** Scores the listener on a file of labelled lines. Every note counts, so a second note from one line is a wrong one. */
export function scoreNotes(path: string | URL) {
  const lines = readFileSync(path, "utf8")
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line) as { text: string; lane: string | null; named: boolean })
    .map((line) => {
      const filed = understand(line.text).flatMap((intent) => (intent.kind === "note" ? [intent.lane as string] : []));
      return { ...line, filed, right: line.lane !== null && filed.includes(line.lane) };
    });
  const right = lines.filter((line) => line.right);
  const share = (part: unknown[], all: unknown[]) => (all.length === 0 ? 1 : part.length / all.length);
  const named = lines.filter((line) => line.named);
  const wanted = lines.filter((line) => line.lane);
  return {
    lines: lines.length,
    precision: share(
      right,
      lines.flatMap((line) => line.filed),
    ),
    recall: share(right, wanted),
    named: share(
      named.filter((line) => line.right),
      named,
    ),
    mistakes: lines.filter(({ lane, filed }) => filed.join() !== (lane ?? "")),
  };
}
