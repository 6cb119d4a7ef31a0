import { ensureBuilt, ensureInstalled, requireNode, runOrExit } from "./checkout.mjs";
import { ensureChromium } from "./chromium.mjs";

requireNode();
ensureInstalled();
console.error(`Browser tests will use ${ensureChromium()}`);
ensureBuilt();

for (const script of ["check", "test:integration", "test:e2e"]) runOrExit(`npm run ${script}`, "inherit");
