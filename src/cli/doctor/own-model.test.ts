import { expect, it, onTestFinished } from "vitest";
import { startFakeChat } from "../../../test/fakes/chat.ts";
import { listenOnLoopback, replyError, replyJson } from "../../../test/fakes/openai-http-server.ts";
import { systemClock } from "../../contracts/clock.ts";
import { examineChat } from "./own-model.ts";

async function examine(origin: string, { contextTokens = 4096, live = false, model = "scripted:8b" }) {
  const settings = { baseUrl: `${origin}/v1`, model, key: undefined, contextTokens };
  let last = "";
  for await (const { verdict, detail } of examineChat(settings, { clock: systemClock, live })) {
    last = `${verdict}: ${detail}`;
  }
  return last;
}

it.each([
  [4096, 16_384, true, /^failed: The server gives the model 4096 tokens/],
  [32_768, 4096, true, /^warning: .*RUBBER_DUCK_CHAT_CONTEXT=32768/],
  [32_768, 4096, false, /^warning: .*Give the model 16384/],
  [32_768, 16_384, true, /^ok: 16384 tokens$/],
  [4096, 16_384, false, /^ok: .*does not confirm/],
])("holds Ollama's %i tokens against a setting of %i (live: %s)", async (given, contextTokens, live, finding) => {
  const chat = await startFakeChat({ contextTokens: given });
  onTestFinished(chat.close);
  expect(await examine(chat.origin, { contextTokens, live })).toMatch(finding);
});

it.each([
  [
    "reads llama.cpp's context, whatever its model is called",
    { data: [{ id: "a.gguf", meta: { n_ctx: 8192 } }] },
    /=8192/,
  ],
  ["does without a list of models", undefined, /^warning: 4096 tokens/],
])("%s", async (_, list, finding) => {
  const server = await listenOnLoopback(({ method, url }, response) => {
    if (method === "POST") return replyJson(response, 200, { choices: [{ message: { content: "OK" } }] });
    return list && url === "/v1/models" ? replyJson(response, 200, list) : replyError(response, 404, null, "Not found");
  });
  onTestFinished(server.close);
  expect(await examine(server.origin, {})).toMatch(finding);
});

it("does not call a model missing when its server fails for another reason", async () => {
  const server = await listenOnLoopback(({ method }, response) =>
    method === "GET"
      ? replyJson(response, 200, { data: [{ id: "a.gguf" }] })
      : replyError(response, 503, null, "Loading model"),
  );
  onTestFinished(server.close);
  expect(await examine(server.origin, {})).toMatch(/^failed: .*Loading model/);
});
