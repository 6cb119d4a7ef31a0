import { DuckError } from "../../contracts/errors.ts";
import type { IdentityProvider } from "../auth/caller.ts";
import type { RateLimiter } from "../rate-limiter.ts";
import { asPairingCode, type Credentials, hashOf, LOCAL_USER } from "./credentials.ts";

/** Against a code of 40 bits that lasts ten minutes, this leaves a guesser one chance in ten billion. */
const WRONG_CODES = { name: "wrong pairing codes", perMinute: 10 };

interface LocalIdentityOptions {
  readonly credentials: Credentials;
  readonly limiter: RateLimiter;
  readonly commandSecret: string;
  readonly commandLine: (...args: readonly string[]) => string;
}

/** Accepts the command's secret, a one-time code, or the credential that a code bought. */
export function localIdentity({
  credentials,
  limiter,
  commandSecret,
  commandLine,
}: LocalIdentityOptions): IdentityProvider {
  async function pair(code: string): ReturnType<IdentityProvider["identify"]> {
    // Counted before it is tried, or guesses sent together would all be tried.
    await limiter.spend(WRONG_CODES, LOCAL_USER);
    const paired = await credentials.redeem(code);
    if (!paired) {
      const message = `That pairing code is wrong, used or expired. Get a new one from the Pad, or run \`${commandLine("extension")}\`.`;
      throw new DuckError("code_refused", message, { status: 401 });
    }
    await limiter.refund(WRONG_CODES, LOCAL_USER);
    return paired;
  }

  return {
    async identify(proof) {
      const hash = hashOf(proof);
      if (hash === hashOf(commandSecret)) return { caller: { userId: LOCAL_USER, client: "cli" } };
      const typed = asPairingCode(proof);
      if (typed) return pair(typed);
      const caller = await credentials.holderOf(hash);
      const admitted = caller ? { caller } : await credentials.redeem(proof);
      if (admitted) return admitted;
      const message = `This link was already used or has expired, or this browser was signed out. Run \`${commandLine()}\` for a new link, or \`${commandLine("extension")}\` to pair the extension.`;
      throw new DuckError("not_paired", message, { status: 401 });
    },
    admits: async ({ credentialId }) => !credentialId || (await credentials.holderOf(credentialId)) !== undefined,
  };
}
