import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

export const GOOGLE_CLIENT_ID = "1234-duck.apps.googleusercontent.com";

export interface Grant {
  email: string;
  /** By default, a number that follows from the address. */
  sub?: string;
  /** Only a Workspace account has one. */
  hd?: string;
  verified?: boolean;
  /** The OAuth client that the token was given to. */
  aud?: string;
  scope?: string;
  expiresInSeconds?: number;
}

type Outage = "error" | "rate_limit" | "garbage" | "hang_up";
export type GoogleIdentityFake = Awaited<ReturnType<typeof startGoogleIdentity>>;

const EMAIL_SCOPE = "https://www.googleapis.com/auth/userinfo.email";

/** Google's userinfo and tokeninfo endpoints, on loopback. */
export async function startGoogleIdentity() {
  const grants = new Map<string, Grant & { sub: string; scope: string; exp: number }>();

  function answer({ method, url = "", headers }: IncomingMessage): [number, object] {
    const { pathname, searchParams } = new URL(url, "http://localhost");
    const token = headers.authorization?.match(/^Bearer (.+)$/)?.[1] ?? searchParams.get("access_token") ?? "";
    fake.tokensSeen.push(token);
    const now = Math.floor(Date.now() / 1000);
    const grant = (grants.get(token)?.exp ?? 0) > now ? grants.get(token) : undefined;
    const scopes = grant?.scope.split(" ").map((scope) => (scope === "email" ? EMAIL_SCOPE : scope)) ?? [];
    const verified = grant?.verified ?? true;
    const withAddress = scopes.includes(EMAIL_SCOPE);

    if (pathname === "/v1/userinfo" && method === "GET") {
      if (!grant || !(withAddress || scopes.includes("openid"))) {
        return [401, { error: "invalid_request", error_description: "Invalid Credentials" }];
      }
      return [
        200,
        { sub: grant.sub, hd: grant.hd, ...(withAddress && { email: grant.email, email_verified: verified }) },
      ];
    }
    if (pathname !== "/tokeninfo") return [404, { error: "not_found" }];
    if (!grant) return [400, { error_description: "Invalid Value" }];
    const { aud = GOOGLE_CLIENT_ID, sub, email, exp } = grant;
    // Everything is a string here, and there is no `hd`.
    const address = withAddress && { email, email_verified: String(verified) };
    return [
      200,
      { aud, azp: aud, sub, scope: scopes.join(" "), exp: `${exp}`, expires_in: `${exp - now}`, ...address },
    ];
  }

  function handle(request: IncomingMessage, response: ServerResponse) {
    if (fake.outage === "hang_up") return void response.destroy();
    if (fake.outage === "garbage") return void response.end("<html>Sign in to the network</html>");
    const [status, body] = fake.outage
      ? [fake.outage === "error" ? 503 : 429, { error: "try_later" }]
      : answer(request);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  }

  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const fake = {
    /** The settings that send a server here. */
    env: { GOOGLE_CLIENT_ID, GOOGLE_USERINFO_URL: `${url}/v1/userinfo`, GOOGLE_TOKENINFO_URL: `${url}/tokeninfo` },
    /** For another fake to answer with, under Google's own host names. */
    handle,
    outage: undefined as Outage | undefined,
    tokensSeen: [] as string[],
    /** Returns a new access token. */
    issue({ scope = "openid email", expiresInSeconds = 3599, ...grant }: Grant) {
      const token = `ya29.${randomBytes(24).toString("base64url")}`;
      const sub =
        grant.sub ?? BigInt(`0x${createHash("sha256").update(grant.email).digest("hex").slice(0, 17)}`).toString();
      grants.set(token, { ...grant, sub, scope, exp: Math.floor(Date.now() / 1000) + expiresInSeconds });
      return token;
    },
    revoke: (token: string) => grants.delete(token),
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
  return fake;
}
