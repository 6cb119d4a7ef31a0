import { DuckError } from "../../contracts/errors.ts";
import { DOCUMENTS_SCOPE } from "../../documents/google-docs/docs-api.ts";
import { scopeNotGranted } from "../../documents/google-docs/failures.ts";

/** What a token is for. Each purpose has a token of its own. */
export interface Purpose {
  readonly scopes: readonly string[];
  /** What to say while nobody is signed in. */
  readonly invitation: string;
  /** Throws unless a token with these scopes may be used. */
  check(granted: readonly string[]): void;
}

/** This token goes to Google alone. */
export const FOR_DOCUMENTS: Purpose = {
  scopes: [DOCUMENTS_SCOPE, "email"],
  invitation: "Connect Google so that Rubber Duck can read this document and add your notes.",
  check(granted) {
    if (!granted.includes(DOCUMENTS_SCOPE)) throw scopeNotGranted();
  },
};

const IDENTITY_SCOPES = ["openid", "email", "https://www.googleapis.com/auth/userinfo.email"];

/** This token goes to the team's server, so it must open nothing. */
export const FOR_TEAM: Purpose = {
  scopes: ["openid", "email"],
  invitation:
    "Sign in with Google to use your team's server. It learns your address, and gets no access to your files.",
  check(granted) {
    if (granted.every((scope) => IDENTITY_SCOPES.includes(scope))) return;
    throw new DuckError(
      "google_token_too_broad",
      "Google's token opened more than your address, so it was not sent to the server. Remove Rubber Duck at https://myaccount.google.com/connections, then sign in again.",
    );
  },
};
