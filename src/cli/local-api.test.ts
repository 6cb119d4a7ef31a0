import { expect, it, onTestFinished } from "vitest";
import { startFakeChat } from "../../test/fakes/chat.ts";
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
