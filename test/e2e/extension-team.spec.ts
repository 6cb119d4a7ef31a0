import { DOCUMENTS_SCOPE } from "../fakes/google-docs.ts";
import { startTeamServer } from "../support/team-server.ts";
import { expect, test } from "./support/extension.ts";

test("signs in to a team with a token that opens no document", async ({ openExtension }) => {
  const team = await startTeamServer();
  try {
    const { google, openDoc, answerGoogle, requests, welcome } = await openExtension({ identity: team.google });
    // Documents come first, so that Google has a wider grant which it could fold into the team's token.
    const { page, panel, blocker, connect, document } = await openDoc();
    await connect();
    await expect(panel.button("Start")).toBeVisible();
    await panel.button("Settings").click();
    await page.getByText("Use another server").click();
    await page.getByLabel("Server address").fill(`${team.url}/`);
    await panel.button("Save").click();
    await expect(blocker).toContainText("Sign in to your team");

    const ada = google.user;
    google.user = { email: "eve@example.net", hd: undefined };
    await answerGoogle(page, "Sign in with Google");
    await expect(blocker).toContainText("eve@example.net");
    google.user = ada;
    await answerGoogle(page, "Sign in with Google");
    await expect(welcome.getByText(`Signed in as ada@example.com to ${team.url}`)).toBeAttached();
    await expect(welcome.getByText("for 30 days")).toBeAttached();

    await panel.startTyping();
    await panel.type("We decided to ship on Monday");
    await expect.poll(() => document.text()).toMatch(/ship on Monday/i);
    await panel.end();
    await panel.saved();

    const toTeam = requests.filter(({ url }) => url.startsWith(team.url));
    const sent = [...google.docs.tokens].filter(([token]) => toTeam.some(({ text }) => text.includes(token)));
    expect(sent).toHaveLength(2);
    expect(sent.flatMap(([, scopes]) => scopes)).not.toContain(DOCUMENTS_SCOPE);
    expect(google.asked.at(-1)?.scope).toBe("openid email");
  } finally {
    await team.stop();
  }
});
