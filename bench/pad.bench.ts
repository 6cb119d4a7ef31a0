import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium, expect, type Page } from "@playwright/test";
import { root } from "../scripts/checkout.mjs";
import { getSession, listSessions } from "../src/contracts/routes/sessions.ts";
import { readAnnouncement } from "../src/server/local/instance.ts";
import { type Pad, type PadOptions, PLAN, padTab, startPad } from "../test/e2e/support/pad.ts";
import { PanelPage } from "../test/e2e/support/panel.ts";
import { chromiumOptions } from "../test/support/browser.ts";
import { startCommand } from "../test/support/command.ts";
import { LINK } from "../test/support/server.ts";
import { tempFolder } from "../test/support/temp.ts";
import { type Benchmark, median, type Row, timeMs } from "./measure.ts";

const FILES = 2_000;
const VOCABULARY = 20_000;
const patiently = expect.configure({ timeout: 180_000 });

/** The nth commonest word of a made-up language. */
const word = (rank: number) =>
  (rank + 400).toString(20).replace(/./g, (digit) => "bdfgklmnprstvzaeiouh"[Number.parseInt(digit, 20)]);

/** About 5 KB of Markdown whose words follow Zipf's law, as those of real prose do. */
function note(seed: number) {
  let state = seed + 1;
  const next = () => {
    state = (state * 48_271) % 2_147_483_647;
    return word(Math.floor(VOCABULARY ** (state / 2_147_483_647)));
  };
  const words = (count: number) => Array.from({ length: count }, next).join(" ");
  return Array.from({ length: 8 }, () => `## ${words(3)}\n\n${words(70)}.\n\n*${words(2)}* ${words(70)}.\n\n`).join("");
}

async function withPad<T>(browser: Browser, options: PadOptions, work: (pad: Pad) => Promise<T>) {
  const pad = await startPad(browser, options);
  return work(pad).finally(pad.stop);
}

/** From running the command, with the browser open, to the file's text in the editor and Start on show. */
async function startUp(browser: Browser): Promise<Row[]> {
  const folder = tempFolder();
  const path = join(folder.path, "plan.md");
  writeFileSync(path, PLAN);
  const env = { RUBBER_DUCK_HOME: join(folder.path, "home"), npm_config_update_notifier: "false" };
  const times: number[] = [];
  for (let run = 0; run < 6; run++) {
    const page = await browser.newPage();
    const started = performance.now();
    const command = startCommand([path, "--no-open", "--port", "0"], {
      launcher: ["npm", "start", "--"],
      cwd: root,
      env,
    });
    await page.goto((await command.printed(LINK))[0]);
    await Promise.all([
      padTab(page).editor.getByText("cheap").waitFor(),
      new PanelPage(page).button("Start").waitFor(),
    ]);
    times.push(performance.now() - started);
    // npm does not pass a signal on to the server.
    const server = readAnnouncement(env.RUBBER_DUCK_HOME);
    if (server) process.kill(server.pid);
    await Promise.all([page.close(), command.finished]);
  }
  folder.remove();
  // The first run makes the data folder, so it is not warm.
  return [
    {
      what: "Warm `npm start` to a usable Pad",
      unit: "ms",
      measured: median(times.slice(1)),
      target: { atMost: 2000 },
    },
  ];
}

/** For each key, how long after it went down the page had drawn the next frame. */
async function keystrokeMs(page: Page, text: string) {
  const times = await page.evaluateHandle<number[]>(`(() => {
    const times = [];
    addEventListener("keydown", ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - timeStamp))), true);
    return times;
  })()`);
  await page.keyboard.type(text, { delay: 100 });
  return median(await times.jsonValue());
}

function largeFolder(browser: Browser): Promise<Row[]> {
  const neighbours = Object.fromEntries(
    Array.from({ length: FILES }, (_, n) => [`part-${n % 40}/note-${n}.md`, note(n)]),
  );
  return withPad(browser, { neighbours }, async ({ page, server, visit }) => {
    await visit();
    await page.getByRole("combobox").fill("plan");
    await page.getByRole("option").click();
    await page.getByRole("switch", { name: "Search these files too" }).check();
    await page.getByRole("combobox").fill("");
    const filtering = await keystrokeMs(page, "part-1 note-19");
    await patiently(page.getByRole("navigation")).toContainText("can search 2,000 files");

    const panel = new PanelPage(page);
    await panel.startTyping();
    for (let n = 1; n <= 15; n++) {
      // One word that a fair share of all paragraphs hold, one middling and one rare.
      await panel.type(`What does the document say about ${[20 + n, 300 * n, 1000 * n].map(word).join(" ")}`);
    }
    const api = await server.api();
    const searches = async () => {
      const [session] = (await api.call(listSessions, { query: {} })).sessions;
      return session ? (await api.call(getSession, { params: { id: session.id } })).record.toolAudit : [];
    };
    const found = async () => (await searches()).filter(({ name, problem }) => name === "search_context" && !problem);
    await patiently.poll(found).toHaveLength(15);
    await patiently(panel.transcript).toContainText(/note-\d+\.md/);

    const searching = median((await found()).map(({ ms }) => ms));
    return [
      {
        what: "A search of 2,000 files (10 MB) in the Pad, median",
        unit: "ms",
        measured: searching,
        target: { atMost: 100 },
      },
      {
        what: "A keystroke in their filter while they are indexed, median",
        unit: "ms",
        measured: filtering,
        target: { atMost: 50 },
      },
    ];
  });
}

function largeFile(browser: Browser): Promise<Row[]> {
  const text = Array.from({ length: 1_200 }, (_, n) => note(n))
    .join("")
    .slice(0, 5_000_000);
  return withPad(browser, { text }, async ({ page, editor, server }) => {
    const opening = await timeMs(() => page.goto(server.link).then(() => editor.waitFor()));
    await editor.press("ControlOrMeta+End");
    const typing = await keystrokeMs(page, " A sentence typed at the far end of the file.");
    return [
      { what: "Opening a 5 MB file in the Pad", unit: "ms", measured: opening, target: { atMost: 2000 } },
      { what: "A keystroke at its end, median", unit: "ms", measured: typing, target: { atMost: 50 } },
    ];
  });
}

export default (async () => {
  const browser = await chromium.launch(chromiumOptions());
  try {
    return [...(await startUp(browser)), ...(await largeFolder(browser)), ...(await largeFile(browser))];
  } finally {
    await browser.close();
  }
}) satisfies Benchmark;
