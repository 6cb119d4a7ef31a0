import type { Network } from "../contracts/http.ts";
import type { GoogleAccount } from "./google/account.ts";
import { googleDocsSite } from "./google/site.tsx";
import { htmlDocsSite } from "./html-docs/site.tsx";
import type { Site } from "./site.ts";

/** Their host permissions are in `manifest.ts`. */
export function createSites(network: Network, documentsAccount: GoogleAccount): Site[] {
  return [googleDocsSite(network, documentsAccount), htmlDocsSite(network)];
}
