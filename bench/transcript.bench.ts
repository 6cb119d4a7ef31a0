import { chromium } from "@playwright/test";
import { resumeLongSession } from "../test/e2e/support/long-session.ts";
import { startPad } from "../test/e2e/support/pad.ts";
import { chromiumOptions } from "../test/support/browser.ts";
import type { Benchmark } from "./measure.ts";

const FRAMES = 300;
const PIXELS_A_FRAME = 120;

const benchmark: Benchmark = async () => {
  const browser = await chromium.launch(chromiumOptions());
  const pad = await startPad(browser);
  try {
    await pad.visit();
    const { transcript } = await resumeLongSession(pad);
    const devtools = await pad.context.newCDPSession(pad.page);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    const busySeconds = async () =>
      (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ??
      Number.NaN;

    const before = await busySeconds();
    await transcript.evaluate(
      async (region, [frames, pixels]) => {
        for (let frame = 0; frame < frames; frame++) {
          region.scrollBy(0, -pixels);
          await new Promise(requestAnimationFrame);
        }
      },
      [FRAMES, PIXELS_A_FRAME],
    );
    const measured = (((await busySeconds()) - before) * 1000) / FRAMES;
    const what = "Main-thread time a frame, mean, scrolling fast through a transcript of 2,000 turns";
    return [{ what, unit: "ms", measured, target: { atMost: 16 } }];
  } finally {
    await pad.stop();
    await browser.close();
  }
};

export default benchmark;
