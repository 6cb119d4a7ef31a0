import type { Locator, Page } from "@playwright/test";
import { LIMITS } from "../../src/contracts/limits.ts";
import { expect, PLAN, test } from "./support/panel-test.ts";

async function tabTo(page: Page, target: Locator, key = "Shift+Tab") {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  throw new Error(`${key} never reached ${target}`);
}

test("a whole session by keyboard, with the focus never lost", async ({ openPanel }) => {
  const { pad, panel } = await openPanel();
  const { keyboard } = pad.page;
  const press = async (target: Locator, direction?: string, key = "Enter") => {
    await tabTo(pad.page, target, direction);
    await keyboard.press(key);
  };
  const enter = async (text: string) => {
    await keyboard.press("ControlOrMeta+a");
    await keyboard.insertText(text);
    await keyboard.press("Enter");
  };
  await panel.button("History").focus();
  await press(panel.button("Type instead"), "Tab");
  await expect(panel.textBox).toBeFocused();
  await enter("What if we charge by the seat?");
  await enter("Replace cheap with affordable.");

  await press(panel.button("Adjust"));
  await expect(panel.root.getByRole("textbox", { name: "New wording" })).toBeFocused();
  await enter("frugal");
  await expect(panel.button("Adjust")).toBeFocused();
  await press(panel.button("Apply"));
  await expect.poll(pad.onDisk).toContain("a frugal way");
  await expect(panel.textBox).toBeFocused();
  await expect(panel.root.getByRole("log")).toContainText("Edit applied.");
  await press(panel.button("Undo"));
  await expect.poll(pad.onDisk).toContain("a cheap way");

  await press(panel.root.getByRole("tab", { name: "Transcript" }), undefined, "ArrowRight");
  await press(panel.button("Edit note"), "Tab");
  await tabTo(pad.page, panel.root.getByLabel("Lane"), "Tab");
  await keyboard.type("Next");
  await keyboard.press("Shift+Tab");
  await enter("Price by the seat");
  await expect(panel.notes("Next Steps")).toHaveText(["Price by the seat"]);
  await press(panel.root.getByRole("checkbox", { name: "Done: Price by the seat" }), "Tab", "Space");
  await expect.poll(pad.onDisk).toMatch(/Next Steps\s+- \[x\] Price by the seat/);
  await press(panel.button("Edit note"), "Tab");
  await press(panel.button("Remove"), "Tab");
  await expect.poll(pad.onDisk).not.toContain("seat");

  await press(panel.button("End"));
  await expect(panel.button("Done")).toBeFocused();
  await keyboard.press("Enter");
  await expect(panel.button("Start")).toBeFocused();
});

test("repeated words are picked among, a double click applies one edit, and refused words are not lost", async ({
  openPanel,
}) => {
  const { pad, panel } = await openPanel({ text: `${PLAN}\nSupport must be cheap too.\n` });
  await panel.startTyping();
  await panel.type("Replace cheap with lean.");
  await panel.root.getByRole("article", { name: "Which one?" }).getByRole("button", { name: "Support" }).click();
  await panel.type("Replace spring with autumn.");
  await expect(panel.proposals).toHaveText([/Support must be/, /Launch.*The beta ships in springautumn\./]);

  await expect(panel.root.getByRole("tab", { name: "Activity" })).toHaveText("Activity");

  // The second half of a double click, landing on the card that has taken the first one's place.
  await panel.proposals.last().getByRole("button", { name: "Apply" }).click();
  await expect(panel.proposals).toHaveCount(1);
  await panel.button("Apply").hover();
  await pad.page.mouse.down({ clickCount: 2 });
  await pad.page.mouse.up({ clickCount: 2 });
  await panel.button("Dismiss").click();
  await expect(panel.proposals).toHaveCount(0);
  await panel.saved();
  expect(pad.onDisk()).toMatch(/a cheap way.*in autumn.*be cheap too/s);

  const tooLong = "word ".repeat(LIMITS.turnLength / 5 + 1).trim();
  await panel.type(tooLong);
  await expect(panel.transcript).toContainText("Send it in parts");
  await expect(panel.textBox).toHaveValue(tooLong);
});

test("with OpenAI: suggestions wait to be accepted, the bill runs, and the cap ends the call", async ({
  openPanel,
  openai,
}) => {
  const { pad, panel } = await openPanel({ env: openai.env });
  await expect(panel.root.getByRole("radio", { name: /OpenAI Realtime.*go to OpenAI/ })).toBeChecked();
  await panel.button("Settings").click();
  await panel.root.getByLabel("Cost cap").fill("0.1");
  await panel.root.getByLabel("Language").selectOption("French");
  await panel.root.getByLabel("Distance").selectOption({ index: 1 });
  await pad.page.reload();
  await panel.start();
  const call = openai.call();
  expect(JSON.stringify(call.session)).toMatch(/(?=.*"language":"fr")(?=.*far_field)/);

  const suggestedNotes = [{ lane: "questions", text: "Who pays?" }];
  openai.next("responses", { answer: { answer: "It is too soon.", insights: [], suggestedNotes } });
  openai.script.reply({ tools: [{ name: "deep_think", input: { question: "Is spring too soon?" } }] });
  call.say("Think it over.");
  await expect(panel.root.getByRole("article", { name: "Deep think" })).toContainText("It is too soon.");
  await expect(panel.button("Add note")).toBeVisible();
  expect(pad.onDisk()).not.toContain("Who pays?");
  await panel.button("Add note").click();
  await expect.poll(pad.onDisk).toContain("Who pays?");

  const findings = [{ kind: "gap", quote: "The beta ships in spring.", comment: "Which year?" }];
  openai.next("responses", { answer: { findings } });
  await panel.button("Session options").click();
  await panel.button("Review this document").click();
  await expect(panel.root.getByRole("article", { name: "Review" })).toContainText(/Which year\?.*Launch.*beta ships/);
  await expect(panel.root.locator(".bill")).toHaveText(/\$0\.0[1-9] of \$0\.10/);

  await expect(async () => {
    if (call.isOpen) call.say("And another thing.");
    await expect(panel.banner("reached your cost cap")).toBeVisible({ timeout: 200 });
  }).toPass({ intervals: [0] });
  await expect(panel.recap).toContainText("Who pays?");
});

test("a silent call pauses itself and resumes, and the chosen microphone is remembered", async ({
  openPanel,
  openai,
}) => {
  const { pad, panel } = await openPanel({ env: openai.env, visit: false });
  await pad.page.clock.install();
  await pad.visit();
  await panel.start();
  await panel.button("Settings").click();
  const microphone = panel.root.getByRole("combobox", { name: "Microphone" });
  const [chosen] = await microphone.selectOption({ label: "Fake Audio Input 2" });
  await panel.button("Back").click();
  await panel.button("Mute").click();
  await expect(panel.status).toHaveText("Muted");
  await panel.button("Mute").click();

  await pad.page.clock.fastForward("10:01");
  await expect(panel.status).toHaveText("Paused");
  await expect(panel.root.getByRole("meter")).toHaveCount(0);
  await panel.button("Resume").click();
  await expect(panel.status).toHaveText("Listening");
  await expect(panel.root.getByRole("meter")).toBeVisible();

  await panel.button("Settings").click();
  await expect(microphone).toHaveValue(chosen);
  await pad.page.reload();
  await panel.button("Settings").click();
  await expect(microphone).toHaveValue(chosen);
});
