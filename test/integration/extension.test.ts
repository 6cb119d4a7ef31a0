import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, it, onTestFinished, vi } from "vitest";
import { buildExtension } from "../../scripts/build/extension.ts";
import { EXTENSION_FOLDER } from "../../src/cli/installation.ts";
import { runCommand } from "../support/command.ts";
import { clientWith, startServer } from "../support/server.ts";
import { tempFolder } from "../support/temp.ts";

const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
const filesIn = (folder) => readdirSync(folder, { recursive: true }).filter((name) => name.includes("."));

function scratch() {
  const folder = tempFolder();
  onTestFinished(folder.remove);
  return folder.path;
}

it("prints the folder, the server's address and a code that pairs once", async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  const { stdout } = await server.run("extension");
  expect(stdout).toContain(EXTENSION_FOLDER);
  expect(stdout).toContain(server.url);
  const [, code] = /^ +(\w{4}-\w{4})$/m.exec(stdout);
  await clientWith(server.url, code).token();
  await expect(clientWith(server.url, code).token()).rejects.toMatchObject({ code: "code_refused" });
});

it("says how to start the server when none runs", async () => {
  const { status, stdout } = await runCommand(["extension"], { env: { RUBBER_DUCK_HOME: scratch() } });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/Start the server.*\n.* --no-open\n/)]);
});

it("zips the whole folder, with every file that the manifest names", () => {
  const zipped = [];
  const filter = ({ name }) => {
    zipped.push(join(name));
    return false;
  };
  unzipSync(readFileSync(join(EXTENSION_FOLDER, "../rubber-duck-extension.zip")), { filter });
  expect(zipped.sort()).toEqual(filesIn(EXTENSION_FOLDER).sort());
  const { icons, side_panel, options_page, background } = manifestIn(EXTENSION_FOLDER);
  const named = [...Object.values(icons), side_panel.default_path, options_page, background.service_worker];
  expect(named.filter((name) => !existsSync(join(EXTENSION_FOLDER, name)))).toEqual([]);
});

it("builds for another address, under the same file names and a new version name", async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  const team = scratch();
  vi.stubEnv("NODE_ENV", "production");
  vi.stubEnv("VITE_API_BASE_URL", "https://duck.example.com/");
  await buildExtension(team);

  expect(filesIn(team)).toEqual(filesIn(EXTENSION_FOLDER).filter((name) => !name.startsWith("speech")));
  const [built, usual] = [manifestIn(team), manifestIn(EXTENSION_FOLDER)];
  expect(built.host_permissions).toEqual(usual.host_permissions.with(0, "https://duck.example.com/*"));
  expect(built.version_name).not.toBe(usual.version_name);
  const scripts = filesIn(team).filter((name) => name.endsWith(".js"));
  expect(scripts.some((name) => readFileSync(join(team, name), "utf8").includes("https://duck.example.com"))).toBe(
    true,
  );

  vi.stubEnv("VITE_API_BASE_URL", "http://duck.example.com");
  await expect(buildExtension(team)).rejects.toThrow(/VITE_API_BASE_URL .* https/);
});
