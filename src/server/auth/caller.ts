import { z } from "zod";
import { DuckError } from "../../contracts/errors.ts";

export const clientSchema = z.enum(["pad", "extension", "cli", "team"]);
export type Client = z.infer<typeof clientSchema>;

/** Whom an app token speaks for. */
export interface Caller {
  readonly userId: string;
  readonly client: Client;
  /** The local credential that bought the token. Revoking it ends the token too. */
  readonly credentialId?: string;
}

/** The clients that may touch local files and let others in. The extension is not among them. */
export const OWNERS: readonly Client[] = ["pad", "cli"];

/** How one server mode learns who is calling. */
export interface IdentityProvider {
  /** Throws a `DuckError` for a proof that it does not accept. */
  identify(proof: string): Promise<{ readonly caller: Caller; readonly credential?: string }>;
  /** Whether a caller who was given a token within the hour is still welcome. */
  admits(caller: Caller): Promise<boolean>;
}

export function requireClient(caller: Caller, clients: readonly Client[] | undefined): Caller {
  if (!clients || clients.includes(caller.client)) return caller;
  const message = `The ${caller.client} client may not do this. Use the Pad or the rubber-duck command.`;
  throw new DuckError("forbidden", message, { status: 403 });
}
