import { LIMITS } from "../src/contracts/limits.ts";
import { understand } from "../src/listener/understand.ts";
import { type Benchmark, medianMs } from "./measure.ts";

const TURN = "Um, so we decided to drop the mobile app. The intro reads well, and I need to call Sam on Friday.";
/** The costliest text found: a new thought might start at every other word. */
const HOSTILE = "and i ";

const benchmark: Benchmark = async () => {
  const hostileMs = (length: number) => medianMs(3, () => understand(HOSTILE.repeat(length / HOSTILE.length)));
  return [
    {
      what: "Listener, one turn",
      unit: "ms",
      measured: await medianMs(51, () => understand(TURN)),
      target: { atMost: 10 },
    },
    {
      what: "Listener, the longest hostile turn against a tenth of it",
      unit: "ms",
      baseline: await hostileMs(LIMITS.turnLength / 10),
      measured: await hostileMs(LIMITS.turnLength),
      target: { atMost: 15 },
    },
  ];
};

export default benchmark;
