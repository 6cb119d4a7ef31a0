import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/chromium.mjs";

// Without this, the extension's side panel is not among a context's pages.
process.env.PW_CHROMIUM_ATTACH_TO_OTHER = "1";

export default defineConfig({
  testDir: "test/e2e",
  testMatch: "**/*.spec.ts",
  workers: 2,
  forbidOnly: true,
  timeout: 180_000,
  expect: { timeout: 45_000 },
  reporter: "list",
  use: { launchOptions: { executablePath: findChromium() } },
});
