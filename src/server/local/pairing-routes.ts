import type { Duplex } from "node:stream";
import type { FastifyInstance } from "fastify";
import { createLink, createPairingCode, revokeAllCredentials, revokeCredential } from "../../contracts/routes/auth.ts";
import { OWNERS } from "../auth/caller.ts";
import { addRoute } from "../routing.ts";
import type { Credentials } from "./credentials.ts";

/** Lets the file routes reach a path. Throws a `DuckError` for one that cannot be opened. */
export type Allow = (path: string) => Promise<{ readonly path: string; readonly kind: "file" | "folder" }>;

export function addPairingRoutes(app: FastifyInstance, credentials: Credentials, allow: Allow): void {
  const dropWebSockets = trackWebSockets(app);

  addRoute(app, createPairingCode, () => credentials.createPairingCode(), { clients: OWNERS });
  addRoute(
    app,
    createLink,
    async ({ body }) => {
      const { path, kind } = await allow(body.path);
      return { fragment: `code=${await credentials.createLinkCode()}&${kind}=${encodeForLink(path)}` };
    },
    { clients: ["cli"] },
  );
  addRoute(app, revokeCredential, async ({ caller: { credentialId, client } }) => {
    if (credentialId) await credentials.revoke(credentialId);
    if (client === "pad") dropWebSockets();
    return { revoked: credentialId !== undefined };
  });
  addRoute(
    app,
    revokeAllCredentials,
    async () => {
      const revoked = await credentials.revokeAll();
      dropWebSockets();
      return { revoked };
    },
    { clients: ["cli"] },
  );
}

/** A WebSocket shows its token only as it connects. After a revocation all are dropped, and those still welcome return. */
function trackWebSockets(app: FastifyInstance): () => void {
  const sockets = new Set<Duplex>();
  app.server.on("upgrade", (_request, socket) => {
    sockets.add(socket);
    socket.once("close", () => sockets.delete(socket));
  });
  return () => {
    for (const socket of sockets) socket.destroy();
  };
}

/** Also encodes the punctuation at which a terminal would take a link to end. */
function encodeForLink(path: string): string {
  return encodeURIComponent(path).replace(
    /[!'()*]|\.$/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}
