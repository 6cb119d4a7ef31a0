import { z } from "zod";
import type { Route } from "./route.ts";

/** The proof travels as the bearer token: a one-time code, a credential, or in team mode a Google token. */
export const exchangeProof = {
  method: "POST",
  path: "/v1/auth/exchange",
  summary: "Exchange a proof of identity for a one-hour token",
  access: "public",
  reply: z.object({
    token: z.string(),
    expiresInSeconds: z.int(),
    /** Whom the token speaks for. */
    userId: z.string(),
    /** Given once, for a one-time code. It is the proof to present from then on. */
    credential: z.string().optional(),
  }),
} as const satisfies Route;

export const createPairingCode = {
  method: "POST",
  path: "/v1/auth/pairing-code",
  summary: "Make a short-lived code that pairs the extension with this local server",
  reply: z.object({ code: z.string(), expiresInSeconds: z.int() }),
} as const satisfies Route;

export const revokeCredential = {
  method: "DELETE",
  path: "/v1/auth/credential",
  summary: "Revoke the caller's own credential",
  reply: z.object({ revoked: z.boolean() }),
} as const satisfies Route;

export const revokeAllCredentials = {
  method: "DELETE",
  path: "/v1/auth/credentials",
  summary: "Sign out every browser and extension. For the rubber-duck command alone",
  reply: z.object({ revoked: z.int() }),
} as const satisfies Route;

export const createLink = {
  method: "POST",
  path: "/v1/auth/link",
  summary: "Open a file or folder, and make a one-time link to it in the Pad. For the rubber-duck command alone",
  body: z.object({ path: z.string().min(1).max(4096) }),
  /** `fragment` follows the `#` in the Pad's address. */
  reply: z.object({ fragment: z.string() }),
} as const satisfies Route;
