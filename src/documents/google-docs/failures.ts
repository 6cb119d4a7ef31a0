import { DuckError } from "../../contracts/errors.ts";
import type { JsonReply } from "../../contracts/http.ts";
import { clip, oneLine } from "../../contracts/text.ts";
import { googleErrorSchema } from "./schema.ts";

export function scopeNotGranted(): DuckError {
  return new DuckError(
    "google_scope_missing",
    "Google did not give Rubber Duck access to your documents. Connect Google again, and tick the box for Google Docs.",
  );
}

export function overQuota(retryAfterMs?: number): DuckError {
  return new DuckError(
    "google_quota",
    "Google Docs is limiting requests, so Rubber Duck is backing off. Try again in a minute.",
    { retryAfterMs },
  );
}

/** Names what stood in the way of a call to the Docs API, and the next step. */
export function explainFailure({ status, body, retryAfterMs }: JsonReply, account: string | undefined): DuckError {
  const error = googleErrorSchema.safeParse(body).data?.error;
  const message = error?.message ?? "";
  const reasons = error?.details.map(({ reason }) => reason) ?? [];
  const who = account ?? "Your Google account";

  if (status === 429) return overQuota(retryAfterMs);
  if (status === 401) {
    return new DuckError("google_sign_in_needed", "Google no longer accepts your sign-in. Connect Google again.");
  }
  // Docs is not known to give a reason for a missing scope, so its wording counts too.
  if (reasons.includes("ACCESS_TOKEN_SCOPE_INSUFFICIENT") || message.includes("authentication scopes")) {
    return scopeNotGranted();
  }
  if (reasons.includes("SERVICE_DISABLED")) {
    return new DuckError(
      "google_api_disabled",
      "The Google Docs API is not enabled for this OAuth client's project. Enable it at https://console.cloud.google.com/apis/library/docs.googleapis.com, wait a minute and try again.",
    );
  }
  if (status === 400 && error?.status === "FAILED_PRECONDITION") {
    return new DuckError(
      "google_office_file",
      "This is an Office file, which Google's API cannot open. Choose File > Save as Google Docs, and use the copy.",
    );
  }
  if (status === 403) {
    return new DuckError(
      "google_no_access",
      `${who} does not have the access that this needs. Ask the document's owner to share it, or use another account.`,
    );
  }
  if (status === 404) {
    return new DuckError(
      "google_not_found",
      `${who} cannot find this document. Check that it has not been deleted, or use another account.`,
    );
  }
  if (status === 400) {
    const said = clip(oneLine(message), 300);
    return new DuckError("google_refused", `Google Docs refused the request (${said}). Make the change by hand.`);
  }
  return new DuckError("google_unavailable", `Google Docs gave no usable reply (HTTP ${status}). Try again shortly.`);
}
