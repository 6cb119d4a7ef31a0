import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Browser, type BrowserContextOptions, test as base, chromium, expect, type Page } from "@playwright/test";
import type { Settings } from "../../../src/browser/settings.ts";
import { chromiumOptions } from "../../support/browser.ts";
import { startServer } from "../../support/server.ts";
import { tempFolder } from "../../support/temp.ts";

export const PLAN = "# Plan\n\nWe want a cheap way to reach more people.\n\n## Launch\n\nThe beta ships in spring.\n";

export interface PadOptions {
  /** What the file holds. */
  text?: string | Uint8Array;
  name?: string;
  /** With these, by relative path, the Pad opens on the folder that holds them and the file. */
  neighbours?: Record<string, string>;
  /** For the server. */
  env?: Record<string, string>;
  /** A WAV file for the fake microphone to play once. */
  microphone?: string;
  /** The user's settings at the first visit. */
  settings?: Partial<Settings>;
  /** Laid over the defaults, which grant the microphone. */
  context?: BrowserContextOptions;
  /** False leaves the page blank, for a test to prepare before it calls `visit`. */
  visit?: boolean;
}

/** One tab of the Pad. A pending proposal has an Apply button in both `editor` and `panel`. */
export function padTab(page: Page) {
  const editor = page.getByRole("main").locator(".cm-content");
  const saveState = page.locator(".pad-save");
  return {
    page,
    editor,
    saveState,
    panel: page.getByRole("complementary", { name: "Rubber Duck" }),
    /** The lines in view, as the user sees them. */
    text: async () => (await editor.locator(".cm-line").allTextContents()).join("\n"),
    async typeAt(place: "start" | "end", text: string) {
      await editor.press(place === "start" ? "ControlOrMeta+Home" : "ControlOrMeta+End");
      await page.keyboard.type(text);
    },
    saved: () => expect(saveState).toHaveText("Saved"),
  };
}

export type Pad = Awaited<ReturnType<typeof startPad>>;

/** The built command on a file of its own, and a new browser profile with the Pad open. Call `stop` when done. */
export async function startPad(browser: Browser, options: PadOptions = {}) {
  const { text = PLAN, name = "plan.md", neighbours, env, settings } = options;
  const folder = tempFolder();
  const path = join(folder.path, "notes", name);
  for (const [relative, content] of Object.entries({ ...neighbours, [name]: text })) {
    const file = join(folder.path, "notes", relative);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  }

  const server = await startServer({ path: neighbours ? dirname(path) : path, env });
  const localStorage = settings ? [{ name: "rubber-duck.settings", value: JSON.stringify(settings) }] : [];
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    permissions: ["microphone"],
    storageState: { cookies: [], origins: [{ origin: server.url, localStorage }] },
    ...options.context,
  });
  const pageErrors: Error[] = [];
  context.on("weberror", (failure) => pageErrors.push(failure.error()));
  const tab = padTab(await context.newPage());
  const address = `${server.url}/#file=${encodeURIComponent(path)}`;

  return {
    ...tab,
    server,
    context,
    path,
    /** What any tab threw and nothing caught. */
    pageErrors,
    onDisk: () => readFileSync(path, "utf8"),
    /** Follows the printed link. On a folder, no file is open yet. */
    async visit() {
      await tab.page.goto(server.link);
      await expect(neighbours ? tab.page.getByRole("option").first() : tab.editor).toBeVisible();
    },
    /** The file in another tab of the same profile, as after a crash. */
    async newTab() {
      const other = padTab(await context.newPage());
      await other.page.goto(address);
      await expect(other.editor).toBeVisible();
      return other;
    },
    async stop() {
      await context.close();
      await server.stop();
      folder.remove();
    },
  };
}

/** `openPad` cleans up after itself, and fails the test if the page threw. */
export const test = base.extend<
  { openPad: (options?: PadOptions) => Promise<Pad> },
  { sharedBrowser: () => Promise<Browser> }
>({
  sharedBrowser: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      let browser: Browser | undefined;
      await use(async () => (browser ??= await chromium.launch(chromiumOptions())));
      await browser?.close();
    },
    { scope: "worker" },
  ],

  async openPad({ sharedBrowser }, use) {
    const pads: Pad[] = [];
    const ownBrowsers: Browser[] = [];
    await use(async (options = {}) => {
      // The microphone's file is a launch flag, so it takes a browser of its own.
      const own = options.microphone ? await chromium.launch(chromiumOptions(options)) : undefined;
      if (own) ownBrowsers.push(own);
      const pad = await startPad(own ?? (await sharedBrowser()), options);
      pads.push(pad);
      if (options.visit !== false) await pad.visit();
      return pad;
    });
    for (const pad of pads) await pad.stop();
    for (const browser of ownBrowsers) await browser.close();
    expect(pads.flatMap(({ pageErrors }) => pageErrors)).toEqual([]);
  },
});

export { expect };
