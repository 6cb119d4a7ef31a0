import { resolve } from "node:path";
import { ensureBuilt } from "../../scripts/checkout.mjs";
import { loadSuites } from "../support/load-suites.ts";
import type { CorpusCheck } from "./corpus.ts";

const [folder, ...only] = process.argv.slice(2);
if (!folder) {
  console.error("Name the folder that holds the corpus: npm run test:corpus -- DIR [CHECK…]");
  process.exit(2);
}
ensureBuilt();

const corpus = resolve(process.env.INIT_CWD ?? ".", folder);
const tally = { passed: 0, failed: 0 };
for await (const { name, suite } of loadSuites<CorpusCheck>(new URL(".", import.meta.url), ".check.ts", only)) {
  const { checked, figures, failures } = await suite(corpus);
  console.log(`\n${name}: ${checked === 0 ? "no files" : `${checked} checked`}`);
  if (checked === 0) continue;
  for (const figure of figures) console.log(`  ${figure}`);
  for (const failure of failures) console.log(`  FAILED ${failure}`);
  tally[failures.length === 0 ? "passed" : "failed"]++;
}

console.log(`\ncorpus: ${tally.passed} passed, ${tally.failed} failed`);
if (tally.passed + tally.failed === 0)
  console.error(`Nothing to check in ${corpus}. CONTRIBUTING.md gives its layout.`);
process.exit(tally.passed > 0 && tally.failed === 0 ? 0 : 1);
