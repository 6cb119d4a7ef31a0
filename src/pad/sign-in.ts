import { ApiClient } from "../contracts/api-client.ts";
import { DuckError } from "../contracts/errors.ts";
import type { Network } from "../contracts/http.ts";
import type { PadStorage } from "./storage.ts";

const CREDENTIAL_KEY = "rubber-duck.credential";
const NOT_SIGNED_IN = "This browser is not signed in. Start Rubber Duck again, and open the link that it prints.";

interface SignInOptions extends Network {
  readonly baseUrl: string;
  readonly storage: PadStorage;
}

export interface Account {
  readonly api: ApiClient;
  /** Spends the link's code, if it has one. A code that was spent before is no fault while a credential is kept. */
  signIn(code: string | undefined): Promise<void>;
}

/** The credential is read afresh for each exchange, since another tab may have replaced it. */
export function createAccount({ storage, ...connection }: SignInOptions): Account {
  const clientWith = (proof: () => string): ApiClient =>
    new ApiClient({
      ...connection,
      offlineAdvice: "Start Rubber Duck again in your terminal, and this page will carry on.",
      identity: { proof: async () => proof(), remember: (credential) => storage.setItem(CREDENTIAL_KEY, credential) },
    });

  const api = clientWith(() => {
    const credential = storage.getItem(CREDENTIAL_KEY);
    if (credential) return credential;
    throw new DuckError("not_paired", NOT_SIGNED_IN);
  });

  async function signIn(code: string | undefined): Promise<void> {
    try {
      if (code) await clientWith(() => code).token();
    } catch (error) {
      if (!storage.getItem(CREDENTIAL_KEY)) throw error;
    }
    api.forgetToken();
    await api.token();
  }

  return { api, signIn };
}
