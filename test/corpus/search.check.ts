import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseMarkdown } from "../../src/documents/markdown/parse.ts";
import { SearchIndex } from "../../src/documents/search-index.ts";
import { type CorpusCheck, filesIn } from "./corpus.ts";

const LEAST_TOP_1 = 0.9;

interface Article {
  title: string;
  paragraphs: { context: string; qas: { question: string }[] }[];
}

const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();

/** Each file in SQuAD's format is one long Markdown document, and a question should find its own paragraph. */
const check: CorpusCheck = async (corpus) => {
  const files = filesIn(corpus, "search", /\.json$/);
  const [figures, failures]: [string[], string[]] = [[], []];
  for (const file of files) {
    const articles: Article[] = JSON.parse(readFileSync(file, "utf8")).data;
    const source = articles.flatMap(({ title, paragraphs }) => [
      `# ${title}`,
      ...paragraphs.map(({ context }) => oneLine(context)),
    ]);
    const index = new SearchIndex();
    index.update(parseMarkdown(source.join("\n\n")).blocks);
    const ranks = articles
      .flatMap(({ paragraphs }) => paragraphs)
      .flatMap(({ context, qas }) =>
        qas.map(({ question }) => index.search(question, 3).findIndex(({ text }) => text === oneLine(context))),
      );
    const within = (places: number) => ranks.filter((rank) => rank !== -1 && rank < places).length / ranks.length;
    figures.push(
      `${basename(file)}: top 1 ${within(1).toFixed(3)}, top 3 ${within(3).toFixed(3)} (${ranks.length} questions)`,
    );
    if (!(within(1) >= LEAST_TOP_1)) failures.push(`${basename(file)}: top 1 is under ${LEAST_TOP_1}`);
  }
  return { checked: files.length, figures, failures };
};

export default check;
