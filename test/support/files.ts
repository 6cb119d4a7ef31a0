import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { randomId } from "../../src/contracts/clock.ts";
import { GuardedDocument } from "../../src/documents/guarded-document.ts";
import { createMarkdownHost } from "../../src/documents/markdown/host.ts";
import { createFiles } from "../../src/server/files/plugin.ts";
import { tempFolder } from "./temp.ts";
import { startTestApp } from "./test-app.ts";

/** The real file routes and WebSocket on a free port, opened on `folder`. Nothing else under `root` is open. */
export async function startFileServer() {
  const temp = tempFolder();
  const folder = join(temp.path, "notes");
  mkdirSync(folder);
  const files = createFiles({ dataFolder: join(temp.path, "home"), collab: true });
  await files.allow(folder);
  const server = await startTestApp(files.plugin);
  const api = server.apiAs("pad");
  return {
    ...server,
    api,
    folder,
    root: temp.path,
    allow: files.allow,
    /** Makes a file in the folder, and gives its path. */
    put(content: string | Buffer, name = `${randomId()}.md`) {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      return path;
    },
    document: (path: string) => new GuardedDocument(createMarkdownHost({ api, path }), randomId),
    async close() {
      await server.close();
      temp.remove();
    },
  };
}
export type FileServer = Awaited<ReturnType<typeof startFileServer>>;
