import { type FakeRealtime, startFakeRealtime } from "../../fakes/openai-realtime.ts";
import { sessionsOf } from "../../support/stored-sessions.ts";
import { test as base, type Pad, type PadOptions } from "./pad.ts";
import { PanelPage } from "./panel.ts";

/** The panel in the Pad, with the server's own view of the sessions, and a fake OpenAI for whoever asks. */
export const test = base.extend<{
  openPanel: (options?: PadOptions) => Promise<{ pad: Pad; panel: PanelPage; stored: ReturnType<typeof sessionsOf> }>;
  openai: FakeRealtime;
}>({
  openPanel: ({ openPad }, use) =>
    use(async (options) => {
      const pad = await openPad(options);
      return { pad, panel: new PanelPage(pad.page), stored: sessionsOf(await pad.server.api()) };
    }),
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async openai({}, use) {
    const openai = await startFakeRealtime();
    await use(openai);
    await openai.close();
  },
});

export { expect, PLAN } from "./pad.ts";
