import { FILE_LIMITS, listFolder, readFiles } from "../src/contracts/routes/files.ts";
import { startFileServer } from "../test/support/files.ts";
import { unwrap } from "../test/support/host-suite/open.ts";
import { type Benchmark, medianMs } from "./measure.ts";

const FILES = 2000;
const PASSAGE = `## A heading\r\n\r\n${"Some words of a paragraph that was wrapped by hand,\r\n".repeat(4)}\r\n- An item\r\n\r\n`;

const benchmark: Benchmark = async () => {
  const { api, folder, put, document, close } = await startFileServer();
  for (let file = 0; file < FILES; file++) put(PASSAGE.repeat(20), `${file % 100}/${file}.md`);
  const list = async () => (await api.call(listFolder, { query: { path: folder } })).files.map(({ path }) => path);
  const listMs = await medianMs(5, list);
  const paths = await list();
  const readMs = await medianMs(3, async () => {
    for (let done = 0; done < paths.length; ) {
      const body = { paths: paths.slice(done, done + FILE_LIMITS.filesPerBatch) };
      done += (await api.call(readFiles, { body })).files.length;
    }
  });

  const large = document(put(PASSAGE.repeat(5_000_000 / PASSAGE.length)));
  unwrap(await large.ensureSection());
  let notes = 0;
  const noteMs = await medianMs(5, async () =>
    unwrap(await large.appendNote({ lane: "ideas", text: `Note ${notes++}`, done: false })),
  );
  await close();
  return [
    { what: "List a folder of 2,000 Markdown files", unit: "ms", measured: listMs, target: { atMost: 500 } },
    { what: "Read all 2,000, of 5 KB each", unit: "ms", measured: readMs, target: { atMost: 2000 } },
    { what: "File a note in a 5 MB Markdown file", unit: "ms", measured: noteMs, target: { atMost: 1500 } },
  ];
};
export default benchmark;
