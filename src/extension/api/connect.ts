import { z } from "zod";
import { systemClock } from "../../contracts/clock.ts";
import type { Network } from "../../contracts/http.ts";
import { GoogleAccount, heldTokenSchema } from "../google/account.ts";
import { FOR_DOCUMENTS, FOR_TEAM, type Purpose } from "../google/purposes.ts";
import { type Slot, slot } from "../storage.ts";
import { Connection } from "./connection.ts";

export const network: Network = { fetch: (url, init) => fetch(url, init), clock: systemClock };
export const BUILT_IN_ADDRESS: string = import.meta.env.VITE_API_BASE_URL;
/** A page serves one address for its whole life, and reloads when this changes. */
export const chosenAddress: Slot<string> = slot("local", "server", z.url());

/** Joins the browser's storage and sign-in to the chosen server. */
export async function connect(): Promise<{ connection: Connection; documentsAccount: GoogleAccount }> {
  const address = (await chosenAddress.read()) ?? BUILT_IN_ADDRESS;
  const account = (key: string, purpose: Purpose): GoogleAccount =>
    new GoogleAccount({
      ...network,
      purpose,
      identity: chrome.identity,
      clientId: (afresh) => connection.googleClientId(afresh),
      held: slot("session", `token:${key}`, heldTokenSchema),
      address: slot("local", `account:${key}`, z.string()),
    });
  const credential = slot("local", `credential:${address}`, z.string());
  const connection: Connection = new Connection({
    ...network,
    address,
    credential,
    teamAccount: account(address, FOR_TEAM),
  });
  void connection.check();
  return { connection, documentsAccount: account("documents", FOR_DOCUMENTS) };
}
