import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

/** Words to say, arguments for the duck, or a reply that waits for the test. */
export type Move = string | { explanation: string; exit?: string } | (() => Promise<Move>);

interface Request {
  messages: { role: string; content: unknown }[];
  tools: { function: { name: string; description: string } }[];
}

/** A model that plays a script, over the streaming chat protocol. `requests` shows exactly what it was told. */
export async function startScriptedModel() {
  const script: Move[] = [];
  const requests: Request[] = [];
  const server = createServer(async (request, response) => {
    requests.push((await json(request)) as Request);
    let move = script.shift() ?? "Done.";
    while (typeof move === "function") move = await move();
    const call = { name: "rubber_duck", arguments: JSON.stringify(move) };
    const toolCalls = [{ index: 0, id: `call${requests.length}`, type: "function", function: call }];
    const chunks = [
      {
        delta: { role: "assistant", ...(typeof move === "string" ? { content: move } : { tool_calls: toolCalls }) },
        finish_reason: null,
      },
      { delta: {}, finish_reason: typeof move === "string" ? "stop" : "tool_calls" },
    ].map((choice) => JSON.stringify({ choices: [{ index: 0, ...choice }] }));
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end([...chunks, "[DONE]"].map((data) => `data: ${data}\n\n`).join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return { url, script, requests, close: () => server.close().closeAllConnections() };
}
