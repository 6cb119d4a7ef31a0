import { expect, it } from "vitest";
import { TEAM_SETTINGS } from "../../../test/support/team-server.ts";
import { readTeamSettings } from "./settings.ts";

const GOOD = { ...TEAM_SETTINGS, GOOGLE_CLIENT_ID: "id" };

it("names all that is missing at once", () => {
  for (const name of Object.keys(GOOD)) expect(() => readTeamSettings({})).toThrow(`${name}: it is not set.`);
});

it("names a model's bad settings in the same list, and also when they alone are bad", () => {
  const bad = { OPENAI_BASE_URL: "nowhere" };
  expect(() => readTeamSettings(bad)).toThrow(/cannot start.*DATABASE_URL.*\n {2}OPENAI_BASE_URL must be/s);
  expect(() => readTeamSettings({ ...GOOD, ...bad })).toThrow(/mended:\n {2}OPENAI_BASE_URL must be/);
});

it.each([
  ["RUBBER_DUCK_SIGNING_SECRET", "short but varied", "too weak"],
  ["RUBBER_DUCK_SIGNING_SECRET", "changeme".repeat(8), "too weak"],
  ["RUBBER_DUCK_ALLOWLIST", " , ", "empty"],
  ["RUBBER_DUCK_ALLOWLIST", "example.com,*", "neither an address nor a domain"],
  ["RUBBER_DUCK_ALLOWLIST", "gmail.com", "one by one"],
  ["RUBBER_DUCK_CORS_ORIGINS", "*", "not an exact origin"],
  ["RUBBER_DUCK_CORS_ORIGINS", "null", "not an exact origin"],
  ["RUBBER_DUCK_CORS_ORIGINS", "https://*.example.com", "not an exact origin"],
  ["RUBBER_DUCK_CORS_ORIGINS", "https://example.com/", "not an exact origin"],
  ["DATABASE_URL", "mysql://duck:hunter2@host/db", "not a PostgreSQL URL"],
  ["RUBBER_DUCK_RETENTION_DAYS", "0", "more than 0"],
  ["RUBBER_DUCK_PROXY_HOPS", "true", "not a number"],
])("refuses %s=%j", (name, value, fault) => {
  const read = () => readTeamSettings({ ...GOOD, [name]: value });
  expect(read).toThrow(new RegExp(`${name}: .*${fault}`));
  expect(read).not.toThrow(/hunter2|changeme/);
});

it("reads lists however they are spaced, and has the stated defaults", () => {
  expect(readTeamSettings({ ...GOOD, RUBBER_DUCK_ALLOWLIST: "@Example.com,\n A@example.org" })).toMatchObject({
    RUBBER_DUCK_ALLOWLIST: ["example.com", "a@example.org"],
    RUBBER_DUCK_RETENTION_DAYS: 30,
    RUBBER_DUCK_PROXY_HOPS: 0,
  });
});
