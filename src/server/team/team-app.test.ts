import { afterAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { answersTo, tokensFor } from "../../../test/support/route-table.ts";
import { clientWith } from "../../../test/support/server.ts";
import { draft, sessionsOf, stamp, stoppedClock } from "../../../test/support/stored-sessions.ts";
import { startTeamServer, TEAM_SETTINGS, teammate } from "../../../test/support/team-server.ts";
import { EXTENSION_ORIGIN } from "../../contracts/extension.ts";
import { getConfig } from "../../contracts/routes/config.ts";

async function start(options) {
  const server = await startTeamServer(options);
  onTestFinished(server.stop);
  return server;
}

describe("who gets in", async () => {
  const server = await startTeamServer({ env: { RUBBER_DUCK_REQUESTS_PER_MINUTE: "1000" } });
  const signIn = (grant) => clientWith(server.url, server.google.issue(grant));
  afterAll(() => server.stop());

  it.each([
    ["a member of the Workspace", { email: "a@subsidiary.example", hd: "example.com" }],
    ["a listed address, in any case", { email: "Keeper@Example.org" }],
  ])("admits %s", async (_, grant) => {
    expect(await signIn(grant).call(getConfig, {})).toMatchObject({ retentionDays: 30, models: {} });
  });

  it.each([
    ["another app's token", { email: "keeper@example.org", aud: "other-app" }, 401, "google_token_refused"],
    ["an expired token", { email: "keeper@example.org", expiresInSeconds: -1 }, 401, "google_token_refused"],
    ["an unverified address", { email: "keeper@example.org", verified: false }, 403, "email_unverified"],
    [
      "a token without the address",
      { email: "a@example.com", hd: "example.com", scope: "openid" },
      403,
      "email_unverified",
    ],
    ["a personal account on the company's address", { email: "a@example.com" }, 403, "not_allowed"],
    ["a domain that ends alike", { email: "a@badexample.com", hd: "badexample.com" }, 403, "not_allowed"],
    ["a domain that starts alike", { email: "a@example.com.test", hd: "example.com.test" }, 403, "not_allowed"],
    ["a look-alike letter", { email: "\u212Aeeper@example.org" }, 403, "not_allowed"],
    ["a colleague of a listed address", { email: "a@example.org", hd: "example.org" }, 403, "not_allowed"],
  ])("refuses %s", (_, grant, status, code) => expect(signIn(grant).token()).rejects.toMatchObject({ status, code }));

  it.each(["error", "rate_limit", "garbage", "hang_up"])("does not call Google's %s a refusal", async (outage) => {
    const api = teammate(server.url, server.google, "a");
    server.google.outage = outage;
    await expect(api.token()).rejects.toMatchObject({ status: 503, code: "google_unavailable", retryAfterMs: 5_000 });
    server.google.outage = undefined;
    await api.token();
  });

  it("knows a user by Google's id, not by their address", async () => {
    const as = (sub, email) => sessionsOf(signIn({ sub, email, hd: "example.com" }));
    await as("1", "old@example.com").append("s", stamp([draft.started()]));
    expect(await as("1", "new@example.com").ids()).toEqual(["s"]);
    expect(await as("2", "old@example.com").ids()).toEqual([]);
  });

  it("refuses each kind of bad token on every registered route, and shows another user nothing", async () => {
    const owner = sessionsOf(teammate(server.url, server.google, "owner"));
    await owner.append("some-id", stamp([draft.started()]));
    const { good, bad } = await tokensFor(TEAM_SETTINGS.RUBBER_DUCK_SIGNING_SECRET, "team");
    const ofAnotherUser = await answersTo(server.url, good);
    expect(ofAnotherUser["GET /v1/sessions/{id}"]).toBe("404 session_not_found");
    expect(Object.values(ofAnotherUser)).not.toContain("401 unauthorized");
    expect(Object.keys(ofAnotherUser).join()).not.toMatch(/files|auth/);
    expect(await owner.ids()).toEqual(["some-id"]);

    const refusals = Object.fromEntries(Object.keys(ofAnotherUser).map((route) => [route, "401 unauthorized"]));
    const tokens = { ...bad, "Google's own": server.google.issue({ email: "keeper@example.org" }) };
    for (const [kind, token] of Object.entries(tokens))
      expect(await answersTo(server.url, token), kind).toEqual(refusals);
  });

  it("tells a stranger only how to sign in, and serves no Pad", async () => {
    const config = await (await fetch(`${server.url}/v1/config`)).json();
    expect(Object.keys(config).sort()).toEqual(["googleClientId", "mode", "version"]);
    expect((await fetch(server.url)).status).toBe(404);
  });

  it("answers only the listed origins", async () => {
    const preflight = (origin) =>
      fetch(`${server.url}/v1/sessions`, {
        method: "OPTIONS",
        headers: { origin, "access-control-request-method": "DELETE" },
      });
    const { headers } = await preflight(EXTENSION_ORIGIN);
    expect(headers.get("access-control-allow-origin")).toBe(EXTENSION_ORIGIN);
    expect(headers.get("access-control-allow-methods")).toContain("DELETE");
    expect((await preflight("https://example.com")).status).toBe(403);
  });
});

it("renews a token that has run out, unnoticed", async () => {
  const clock = stoppedClock();
  const { url, google } = await start({ clock });
  const api = teammate(url, google, "a");
  const first = await api.token();
  await api.call(getConfig, {});
  clock.time += 3_600_000;
  expect(await api.call(getConfig, {})).toHaveProperty("models");
  expect(await api.token()).not.toBe(first);
});

it("allows a user 120 requests a minute, and the client then waits as it was told", async () => {
  const { url, google, log } = await start({ clock: stoppedClock() });
  const [a, b] = ["a", "b"].map((name) => sessionsOf(teammate(url, google, name)));
  for (let request = 0; request < 120; request++) await a.list();
  await expect(a.list()).rejects.toMatchObject({ status: 429, code: "rate_limited", retryAfterMs: 60_000 });
  await expect(a.list()).rejects.toMatchObject({ status: 429 });
  await b.list();
  expect(log.filter((line) => JSON.parse(line).status === 429)).toHaveLength(1);
});

it.each([
  ["0", ["192.0.2.1", "192.0.2.2"], 429],
  ["1", ["192.0.2.1", "192.0.2.2"], 200],
  ["1", ["192.0.2.1, 192.0.2.9", "192.0.2.2, 192.0.2.9"], 429],
  ["1", ["no address", "nor this"], 429],
])("before sign-in, behind %s proxies, answers the second of %j with %i", async (hops, forwarded, status) => {
  const env = { RUBBER_DUCK_PROXY_HOPS: hops, RUBBER_DUCK_REQUESTS_PER_MINUTE: "1" };
  const { url } = await start({ env, clock: stoppedClock() });
  const from = async (address) => (await fetch(`${url}/v1/config`, { headers: { "x-forwarded-for": address } })).status;
  expect([await from(forwarded[0]), await from(forwarded[1])]).toEqual([200, status]);
});

it("logs each request under its id, with no token and nothing that was said or searched for", async () => {
  const { url, google, log } = await start();
  const api = teammate(url, google, "a");
  const sessions = sessionsOf(api);
  await sessions.append("s", stamp([draft.started("/classified", "classified"), draft.heard("classified")]));
  await sessions.list({ q: "classified" });
  const headers = { authorization: `Bearer ${await api.token()}`, "content-type": "application/json" };
  await fetch(`${url}/classified?classified`);
  await fetch(`${url}/v1/sessions/%classified`);
  const last = await fetch(`${url}/v1/sessions/s/events`, { method: "POST", headers, body: "classified" });
  await vi.waitFor(() => expect(log.join()).toContain(last.headers.get("x-request-id")), 30_000);
  expect(JSON.parse(log.at(-1))).toMatchObject({ severity: "INFO", route: "/v1/sessions/:id/events", status: 400 });
  expect(log.join()).not.toMatch(/classified|ya29|eyJ|example\.com/);
});
