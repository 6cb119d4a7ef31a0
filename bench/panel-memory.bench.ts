import { chromium, expect } from "@playwright/test";
import { startPad } from "../test/e2e/support/pad.ts";
import { PanelPage } from "../test/e2e/support/panel.ts";
import { chromiumOptions } from "../test/support/browser.ts";
import type { Benchmark } from "./measure.ts";

const TURNS_A_MINUTE = 6;
const TEXT = Array.from({ length: 60 }, (_, n) => `## Part ${n}\n\n${"Some words of a plan. ".repeat(14)}Mark${n}.\n`);
const PATIENTLY = { timeout: 60_000 };

/** A note every minute, a search every two and an edit every five; the rest is thinking aloud. */
function lineAt(turn: number): string {
  if (turn % 30 === 29) return `Replace Mark${(turn + 1) / 30} with Token${turn}.`;
  if (turn % 12 === 7) return `What does the document say about part ${turn % 60}?`;
  if (turn % 6 === 0) return `We decided to give item ${turn} to team ${turn * 7}.`;
  return `So thought number ${turn} goes round the same point again, and it takes about ten seconds to say it all out loud.`;
}

/**
 * The turns are typed into the Pad one after another, without the pauses between them. The speech models stay
 * unloaded: their constant size would hide any growth.
 */
const benchmark: Benchmark = async () => {
  const browser = await chromium.launch(chromiumOptions());
  const pad = await startPad(browser, { text: TEXT.join("\n"), env: { RUBBER_DUCK_REQUESTS_PER_MINUTE: "10000" } });
  try {
    await pad.visit();
    const panel = new PanelPage(pad.page);
    const devtools = await pad.context.newCDPSession(pad.page);
    await panel.startTyping();
    let turn = 0;

    async function megabytesAfter(minutes: number): Promise<number> {
      for (; turn < minutes * TURNS_A_MINUTE; turn++) {
        await panel.type(lineAt(turn));
        if (lineAt(turn).startsWith("Replace")) await panel.apply();
      }
      await expect.poll(pad.onDisk, PATIENTLY).toContain(`Token${turn - 1}`);
      await expect(panel.saving).toHaveText("Saved", PATIENTLY);
      for (let pass = 0; pass < 3; pass++) await devtools.send("HeapProfiler.collectGarbage");
      const { usedSize, embedderHeapUsedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
      return (usedSize + embedderHeapUsedSize + backingStorageSize) / 1e6;
    }

    const baseline = await megabytesAfter(10);
    const what = "The Pad's live memory (script, DOM and buffers) after two scripted hours, against ten minutes";
    return [{ what, unit: "MB", baseline, measured: await megabytesAfter(120), target: { atMost: 1.3 } }];
  } finally {
    await pad.stop();
    await browser.close();
  }
};

export default benchmark;
