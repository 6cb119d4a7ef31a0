import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { saysFixDidNotHold } from "../../src/listener/nudge.ts";
import { type CorpusCheck, filesIn } from "./corpus.ts";

const TARGETS = { precision: 0.85, recall: 0.7 };

const check: CorpusCheck = async (corpus) => {
  const files = filesIn(corpus, "nudge", /\.jsonl$/);
  const [figures, failures]: [string[], string[]] = [[], []];
  for (const file of files) {
    const lines = readFileSync(file, "utf8")
      .split("\n")
      .filter((line) => line.trim());
    const examples: { text: string; fires: boolean }[] = lines.map((line) => JSON.parse(line));
    const fired = examples.filter(({ text }) => saysFixDidNotHold(text));
    const right = fired.filter(({ fires }) => fires).length;
    const [precision, recall] = [right / fired.length, right / examples.filter(({ fires }) => fires).length];
    figures.push(
      `${basename(file)}: precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)} (${examples.length} messages)`,
    );
    if (!(precision >= TARGETS.precision && recall >= TARGETS.recall)) {
      failures.push(`${basename(file)}: needs precision ${TARGETS.precision} and recall ${TARGETS.recall}`);
    }
  }
  return { checked: files.length, figures, failures };
};

export default check;
