import type { AddressInfo, Socket } from "node:net";
import type { FastifyInstance } from "fastify";
import { codeOf, DuckError } from "../contracts/errors.ts";

interface ListenOptions {
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
  /** How long requests under way may take to finish once the app starts to close. */
  readonly graceMs: number;
  /** The next step to suggest when the port cannot be had. */
  readonly advice?: () => Promise<string>;
}

const SWEEP_MS = 50;

/** Returns the port. From then on `app.close()` drains: it takes no new connection and lets requests finish. */
export async function listen(app: FastifyInstance, { host, port, graceMs, advice }: ListenOptions): Promise<number> {
  drainOnClose(app, graceMs);
  try {
    await app.listen({ host, port });
    return (app.server.address() as AddressInfo).port;
  } catch (cause) {
    await app.close();
    const code = codeOf(cause);
    if (!/^E[A-Z_]+$/.test(code)) throw cause;
    const problem =
      code === "EADDRINUSE" ? `Another program is using port ${port}` : `Cannot listen on ${host}:${port} (${code})`;
    const next = (await advice?.()) ?? "Choose another port with --port; --port 0 takes any free one.";
    throw new DuckError("port_unavailable", `${problem}. ${next}`, { cause });
  }
}

/** Node closes only the connections that are idle at that moment, and waits for all others however long they stay. */
function drainOnClose(app: FastifyInstance, graceMs: number): void {
  const sockets = new Set<Socket>();
  app.server.on("connection", (socket) => {
    sockets.add(socket);
    socket.once("close", () => sockets.delete(socket));
  });
  app.addHook("preClose", async () => {
    const deadline = Date.now() + graceMs;
    const sweep = setInterval(() => {
      app.server.closeIdleConnections();
      for (const socket of sockets) if (socket.bytesRead === 0 || Date.now() > deadline) socket.destroy();
      if (sockets.size === 0) clearInterval(sweep);
    }, SWEEP_MS);
  });
}
