import { connect } from "node:net";

interface Request {
  path: string;
  token: string;
  body: string;
}

/**
 * Each sender gets a connection of its own, and posts one request after another for `ms`. It speaks bare HTTP,
 * since a full client would take as much of the shared processor as the server does and flatten the ratio.
 */
export async function applyLoad(url: string, senders: (() => Request)[], ms: number) {
  const { hostname, port, host } = new URL(url);
  const counts = { answered: 0, errors: 0 };
  const started = performance.now();

  const keepSending = (next: () => Request) =>
    new Promise<void>((resolve) => {
      const socket = connect(Number(port), hostname).setEncoding("latin1").setTimeout(15_000);
      let received = "";
      let waiting = true;
      const send = () => {
        waiting = performance.now() - started < ms;
        if (!waiting) return socket.destroy();
        const { path, token, body } = next();
        const headers = `host: ${host}\r\nauthorization: Bearer ${token}\r\ncontent-type: application/json`;
        socket.write(
          `POST ${path} HTTP/1.1\r\n${headers}\r\ncontent-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`,
        );
      };
      socket.on("connect", send).on("data", (text) => {
        received += text;
        // Every reply is a small JSON object, and no header ends in a brace.
        if (!received.endsWith("}")) return;
        counts[received.startsWith("HTTP/1.1 200") ? "answered" : "errors"]++;
        received = "";
        send();
      });
      socket.on("timeout", () => socket.destroy()).on("error", () => {});
      socket.on("close", () => {
        if (waiting) counts.errors++;
        resolve();
      });
    });

  await Promise.all(senders.map(keepSending));
  return { ...counts, perSecond: (counts.answered * 1000) / (performance.now() - started) };
}
