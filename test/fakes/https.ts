import { once } from "node:events";
import type { RequestListener } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { createSelfSignedCertificate, HashAlgorithm, SignatureAlgorithm } from "werift";

/** For a browser that is told to accept any certificate. */
export async function listenWithTls(handler: RequestListener) {
  const { certPem: cert, keyPem: key } = await createSelfSignedCertificate({
    signature: SignatureAlgorithm.rsa_1,
    hash: HashAlgorithm.sha256_4,
  });
  const server = createServer({ cert, key }, handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
