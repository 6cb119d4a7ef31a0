import { writeFileSync } from "node:fs";
import { type Browser, chromium, expect, type Page, test } from "@playwright/test";
import wavefile from "wavefile";
import { chromiumOptions } from "../support/browser.ts";
import { openModulePage } from "../support/module-page.ts";

test.use({ launchOptions: chromiumOptions() });

async function openPage(browser: Browser, permissions = ["microphone"]) {
  return openModulePage(await browser.newContext({ permissions }), new URL("support/audio-page.ts", import.meta.url));
}

test.afterEach(({ browser }) => Promise.all(browser.contexts().map((context) => context.close())));

const state = (page: Page) => page.evaluate(() => audio.state());
const inUse = (page: Page) => page.evaluate(() => audio.devicesInUse());
const expectSound = (page: Page, sound = true) => page.waitForFunction((yes) => audio.hearsSound() === yes, sound);

test("is live, with a level, only between opening and closing", async ({ browser }) => {
  const page = await openPage(browser);
  expect([(await state(page)).live, await inUse(page)]).toEqual([false, []]);
  await page.evaluate(() => audio.open());
  await page.waitForFunction(() => audio.state().live && audio.state().level > 0.3);

  await page.evaluate(() => audio.microphone.setEnabled(false));
  await expectSound(page, false);
  await page.evaluate(() => audio.microphone.setEnabled(true));
  await expectSound(page);

  const closed = await page.evaluate(() => [audio.close(), audio.state(), audio.devicesInUse()].slice(1));
  expect(closed).toMatchObject([{ live: false, level: 0 }, []]);
});

test("lets go of a device that is granted after End", async ({ browser }) => {
  const page = await openPage(browser);
  await page.evaluate(() => audio.holdPrompt());
  const opening = page.evaluate(() => audio.open());
  await page.waitForFunction(() => audio.counts().prompts === 1);
  await page.evaluate(() => audio.close());
  expect(await opening).toBe("AbortError");

  await page.evaluate(() => audio.answerPrompt());
  await page.waitForFunction(() => audio.counts().tracks === 1);
  expect([(await state(page)).live, await inUse(page)]).toEqual([false, []]);
});

test("says that it is blocked", async ({ browser }) => {
  const page = await openPage(browser, []);
  expect(await page.evaluate(() => audio.open())).toBe("microphone_blocked");
  expect((await state(page)).live).toBe(false);
});

test("follows the chosen device out and back in, on one stream", async ({ browser }) => {
  const page = await openPage(browser);
  await page.evaluate(() => audio.open());
  await expect.poll(async () => (await state(page)).devices.length).toBeGreaterThan(1);
  const headset = (await state(page)).devices[1].id;
  await page.evaluate((id) => audio.microphone.choose(id), headset);
  await expect.poll(() => inUse(page)).toEqual([headset]);

  await page.evaluate((id) => audio.unplug(id), headset);
  await page.waitForFunction(() => audio.state().warning?.code === "microphone_changed");
  expect(await inUse(page)).toEqual(["default"]);

  await page.evaluate(() => audio.unplug("default"));
  await expect.poll(() => state(page)).toMatchObject({ live: false, warning: { code: "microphone_missing" } });
  await expectSound(page, false);

  await page.evaluate((id) => audio.plugIn(id), headset);
  await expectSound(page);
  expect([(await state(page)).live, await inUse(page)]).toEqual([true, [headset]]);
});

test("warns of a dead input within ten seconds, but not while muted", async () => {
  const silence = new wavefile.WaveFile();
  silence.fromScratch(1, 16_000, "16", new Int16Array(16_000));
  const microphone = test.info().outputPath("silence.wav");
  writeFileSync(microphone, silence.toBuffer());
  const browser = await chromium.launch(chromiumOptions({ microphone }));
  const page = await openPage(browser);
  await page.evaluate(() => audio.open());
  expect(await page.evaluate(() => audio.skip(9_000))).toBe("microphone_silent");
  await page.evaluate(() => audio.microphone.setEnabled(false));
  expect(await page.evaluate(() => audio.skip(60_000))).toBeUndefined();
  await browser.close();
});
