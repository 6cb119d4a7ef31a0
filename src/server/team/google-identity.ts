import { z } from "zod";
import { DuckError } from "../../contracts/errors.ts";
import { type Network, sendJson } from "../../contracts/http.ts";
import type { IdentityProvider } from "../auth/caller.ts";
import { isAllowed } from "./allowlist.ts";
import type { TeamSettings } from "./settings.ts";

const TIMEOUT_MS = 8_000;
const BEARER_TOKEN = /^[\w.~+/=-]{1,4096}$/;

const userinfoSchema = z.object({
  sub: z.string().regex(/^[\x21-\x7e]{1,255}$/),
  email: z.string().optional(),
  email_verified: z.unknown().optional(),
  hd: z.string().optional(),
});
const tokeninfoSchema = z.object({ aud: z.string(), azp: z.string().optional(), sub: z.string().optional() });

/** Asks Google twice: only userinfo names the Workspace, and only tokeninfo names the app that the token was given to. */
export function googleIdentity(settings: TeamSettings, network: Network): IdentityProvider {
  /** `undefined` when Google says that the token is no good. */
  async function ask<Answer>(
    method: string,
    url: string,
    token: string,
    schema: z.ZodType<Answer>,
  ): Promise<Answer | undefined> {
    const request = { method, url, headers: { authorization: `Bearer ${token}` }, timeoutMs: TIMEOUT_MS };
    const { status, body } = await sendJson(network, request).catch((cause) => Promise.reject(unavailable(cause)));
    if ([400, 401, 403].includes(status) && body !== undefined) return undefined;
    const answer = schema.safeParse(body);
    if (status !== 200 || !answer.success) throw unavailable();
    return answer.data;
  }

  return {
    async identify(token) {
      if (!BEARER_TOKEN.test(token)) throw refused("That is not a Google token.");
      const [account, grant] = await Promise.all([
        ask("GET", settings.GOOGLE_USERINFO_URL, token, userinfoSchema),
        ask("POST", settings.GOOGLE_TOKENINFO_URL, token, tokeninfoSchema),
      ]);
      if (!account || !grant || (grant.sub ?? account.sub) !== account.sub)
        throw refused("Google does not accept that sign-in.");
      const ours = [grant.aud, grant.azp ?? grant.aud].every((id) => id === settings.GOOGLE_CLIENT_ID);
      if (!ours) throw refused("That Google sign-in was for another app.");
      const { sub, email, email_verified, hd } = account;
      if (!email || email_verified !== true) {
        const message = "Google has not verified this account's address. Verify it, or sign in with another account.";
        throw new DuckError("email_unverified", message, { status: 403 });
      }
      if (!isAllowed(settings.RUBBER_DUCK_ALLOWLIST, { email, hd })) {
        const message = `${email} is not on this team's allowlist. Sign in with another account, or ask whoever runs the server to add it.`;
        throw new DuckError("not_allowed", message, { status: 403 });
      }
      return { caller: { userId: sub, client: "team" } };
    },
    admits: async ({ client }) => client === "team",
  };
}

function refused(cause: string): DuckError {
  return new DuckError("google_token_refused", `${cause} Sign in again.`, { status: 401 });
}

function unavailable(cause?: unknown): DuckError {
  const message =
    "The server could not reach Google to check your sign-in. Your access has not changed. Try again shortly.";
  return new DuckError("google_unavailable", message, { status: 503, retryAfterMs: 5_000, cause });
}
