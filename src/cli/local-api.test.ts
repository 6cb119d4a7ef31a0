import { expect, it, onTestFinished } from "vitest";
import { startFakeChat } from "../../test/fakes/chat.ts";
import { draft, sessionsOf, stamp } from "../../test/support/stored-sessions.ts";
import { tempFolder } from "../../test/support/temp.ts";
import { streamChat } from "../contracts/routes/chat.ts";
import { connectLocally } from "./local-api.ts";

it.each(["before", "after"])("hangs up on the model when the caller does so %s the first words", async (when) => {
  const [chat, folder] = [await startFakeChat(), tempFolder()];
  const { api, close } = await connectLocally({ environment: { dataFolder: folder.path, settings: chat.env } });
  onTestFinished(() => close().then(chat.close).then(folder.remove));
  const asked = new Promise((resolve) => chat.next((_, response) => void resolve(response)));
  const caller = new AbortController();
  const stream = api.stream(streamChat, { body: { messages: [{ role: "user", content: "Hello" }] } }, caller.signal);
  let next = stream.next();
  const response = await asked;

  if (when === "after") {
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.write(`data: ${JSON.stringify({ choices: [{ delta: { content: "The first sentence. " } }] })}\n\n`);
    expect((await next).value.text).toContain("The first");
    next = stream.next();
  }
  caller.abort();
  await expect(next).rejects.toMatchObject({ name: "AbortError" });
  await expect.poll(() => response.destroyed).toBe(true);
});

it("carries a large request, and the early refusal of one that is too large", async () => {
  const folder = tempFolder();
  const { api, close } = await connectLocally({ environment: { dataFolder: folder.path, settings: {} } });
  onTestFinished(() => close().then(folder.remove));
  const sessions = sessionsOf(api);
  const events = stamp(Array.from({ length: 100 }, () => draft.heard("🦆 ".repeat(4_000))));
  await expect(sessions.append("s", events)).rejects.toMatchObject({ code: "body_too_large" });
  await sessions.end("s", events);
  expect((await sessions.read("s")).record.transcript.map(({ text }) => text)).toEqual(events.map(({ text }) => text));
});
