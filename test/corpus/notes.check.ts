import { basename } from "node:path";
import { scoreNotes } from "../support/note-score.ts";
import { type CorpusCheck, filesIn } from "./corpus.ts";

const TARGETS = { precision: 0.85, recall: 0.7, named: 0.9 } as const;

const check: CorpusCheck = async (corpus) => {
  const scores = filesIn(corpus, "notes", /\.jsonl$/).map((path) => ({ name: basename(path), ...scoreNotes(path) }));
  const measures = Object.keys(TARGETS) as (keyof typeof TARGETS)[];
  return {
    checked: scores.length,
    figures: scores.map(
      (score) =>
        `${score.name}: ${score.lines} lines, ${measures.map((m) => `${m} ${score[m].toFixed(3)}`).join(", ")}`,
    ),
    failures: scores.flatMap((score) =>
      measures.filter((m) => score[m] < TARGETS[m]).map((m) => `${score.name}: ${m} is under ${TARGETS[m]}`),
    ),
  };
};

export default check;
