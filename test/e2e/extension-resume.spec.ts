import { documentOf, link, paragraph } from "../fakes/google-docs/build.ts";
import { sketch } from "../fakes/google-docs/inspect.ts";
import { expect, test } from "./support/extension.ts";

test("a panel closed in mid-session resumes with every turn, note, proposal and undo", async ({ openExtension }) => {
  const { server, openDoc, openPanel } = await openExtension();
  const plan = documentOf(paragraph("We want a ", link("cheap"), " way to reach more people."));
  const { page, panel, tab, connect, document } = await openDoc(plan);
  const turns = ["Delete the word cheap.", "Replace people with readers.", "We decided to drop the mobile app."];
  await connect();
  await panel.startTyping();
  await panel.type(turns[0]);
  await panel.apply();
  await expect(panel.button("Undo")).toBeVisible();
  expect(document.text()).not.toContain("cheap");

  // What follows is in the browser's outbox alone when the panel closes.
  await server.kill();
  await panel.type(turns[1]);
  await panel.type(turns[2]);
  await expect(panel.proposals).toHaveCount(1);
  await panel.expectNote("Decisions", /mobile app/);
  await expect.poll(() => document.text()).toContain("mobile app");
  await expect(panel.saving).toHaveText("Not saved yet");
  await Promise.all([page.waitForEvent("close"), page.evaluate(() => void setTimeout(() => window.close()))]);

  await server.restart();
  const again = (await openPanel(tab)).panel;
  await expect(again.root.getByRole("region", { name: "Unfinished session" })).toContainText("1 proposal waiting");
  await again.button("Resume").click();
  await expect(again.heard).toHaveText(turns);
  await again.button("Undo").click();
  await expect.poll(() => document.text()).toContain("cheap");
  await again.apply();
  await again.end();
  await again.saved();
  expect(sketch(document)[0]).toBe("We want a [cheap] way to reach more readers.");
  expect(document.text().match(/mobile app|Brainstorm/g)).toEqual(["Brainstorm", "mobile app"]);
});
