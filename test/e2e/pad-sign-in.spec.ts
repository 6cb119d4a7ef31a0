import { clientWith } from "../support/server.ts";
import { expect, PLAN, padTab, test } from "./support/pad.ts";

test("the link's code leaves the address bar, and the browser stays signed in", async ({ openPad }) => {
  const pad = await openPad();
  const spentLink = pad.server.link;
  expect(pad.page.url()).not.toContain("code=");
  await expect(pad.page).toHaveTitle("plan.md · Rubber Duck");

  await pad.server.restart();
  await pad.page.reload();
  await expect.poll(pad.text).toBe(PLAN);
  for (const address of [spentLink, pad.server.url]) {
    const tab = padTab(await pad.context.newPage());
    await tab.page.goto(address);
    await expect.poll(tab.text).toBe(PLAN);
    expect(tab.page.url()).toBe(pad.page.url());
  }
});

test("without a good link the page says what to do, and a fresh link in the same tab works", async ({ openPad }) => {
  const pad = await openPad({ visit: false });
  await pad.page.goto(pad.server.url);
  await expect(pad.page.getByRole("alert")).toContainText("open the link that it prints");

  await pad.page.goto(pad.server.link.replace("code=", "code=wrong"));
  await expect(pad.page.getByRole("alert")).toContainText("already used or has expired");
  await pad.visit();

  await pad.page.goto(`${pad.server.url}/#file=${encodeURIComponent(`${pad.server.home}/not-opened.md`)}`);
  await expect(pad.page.getByRole("region", { name: "This file will not open" })).toContainText("not-opened.md");
});

test("the pairing code that the Pad shows signs a client in", async ({ openPad }) => {
  const { panel, server } = await openPad();
  await panel.getByRole("button", { name: "Settings" }).click();
  await panel.getByRole("button", { name: "Show a pairing code" }).click();
  const code = await panel.getByRole("region", { name: "Browser extension" }).getByRole("code").innerText();
  expect(await clientWith(server.url, code).token()).not.toBe("");
});
