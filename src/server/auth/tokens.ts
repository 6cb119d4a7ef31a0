import { jwtVerify, SignJWT } from "jose";
import { z } from "zod";
import type { Clock } from "../../contracts/clock.ts";
import { type Caller, clientSchema } from "./caller.ts";

export const TOKEN_SECONDS = 3_600;
const ISSUER = "rubber-duck";
const AUDIENCE = "rubber-duck-api";
const REMEMBERED_TOKENS = 5_000;

const claimsSchema = z.object({ sub: z.string(), exp: z.number(), client: clientSchema, cid: z.string().optional() });

/** Makes and checks app tokens: one-hour HS256 JWTs. */
export class Tokens {
  readonly #key: Uint8Array;
  readonly #clock: Clock;
  /** A signature check costs more than storing a batch of events, and a client sends one token for an hour. */
  readonly #verified = new Map<string, { readonly caller: Caller; readonly expiresAt: number }>();

  constructor(secret: string, clock: Clock) {
    this.#key = new TextEncoder().encode(secret);
    this.#clock = clock;
  }

  issue({ userId, client, credentialId }: Caller): Promise<string> {
    const now = Math.floor(this.#clock.now() / 1000);
    return new SignJWT({ client, cid: credentialId })
      .setProtectedHeader({ alg: "HS256", typ: "JWT" })
      .setSubject(userId)
      .setIssuer(ISSUER)
      .setAudience(AUDIENCE)
      .setIssuedAt(now)
      .setExpirationTime(now + TOKEN_SECONDS)
      .sign(this.#key);
  }

  /** `undefined` for anything but a current token of ours. */
  async verify(token: string): Promise<Caller | undefined> {
    const known = this.#verified.get(token);
    if (known) return this.#clock.now() < known.expiresAt ? known.caller : undefined;
    const claims = await this.#read(token);
    if (!claims) return undefined;
    const caller = { userId: claims.sub, client: claims.client, credentialId: claims.cid };
    if (this.#verified.size >= REMEMBERED_TOKENS) this.#verified.clear();
    this.#verified.set(token, { caller, expiresAt: claims.exp * 1000 });
    return caller;
  }

  async #read(token: string): Promise<z.infer<typeof claimsSchema> | undefined> {
    try {
      const currentDate = new Date(this.#clock.now());
      const pinned = { algorithms: ["HS256"], issuer: ISSUER, audience: AUDIENCE, currentDate };
      return claimsSchema.parse((await jwtVerify(token, this.#key, pinned)).payload);
    } catch {
      return undefined;
    }
  }
}
