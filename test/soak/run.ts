import { ensureBuilt } from "../../scripts/checkout.mjs";
import { loadSuites } from "../support/load-suites.ts";

/** Each `*.soak.ts` here exports one by default. Every count under `faults` must be zero. */
export type Soak = () => Promise<{ counts: Record<string, number>; faults: Record<string, number> }>;

ensureBuilt();
const soaks = loadSuites<Soak>(new URL(".", import.meta.url), ".soak.ts", process.argv.slice(2));
let failed = false;
for await (const { name, suite } of soaks) {
  const { counts, faults } = await suite();
  console.log(`\n${name}`);
  for (const [what, count] of Object.entries({ ...counts, ...faults })) {
    console.log(`${count.toLocaleString("en").padStart(10)}  ${what}`);
  }
  failed ||= Object.values(faults).some((count) => count > 0);
}
process.exit(failed ? 1 : 0);
