import { createHash, randomBytes, randomInt } from "node:crypto";
import type { Clock } from "../../contracts/clock.ts";
import { type Caller, type Client, clientSchema } from "../auth/caller.ts";
import type { Sql } from "../store/schema.ts";

export const LOCAL_USER = "local";
const LINK_SECONDS = 24 * 3_600;
const PAIRING_SECONDS = 10 * 60;
/** Crockford's base 32, which has no two characters that look alike. */
const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

export interface PairingCode {
  readonly code: string;
  readonly expiresInSeconds: number;
}

export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

export function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

/** Forgives case, spaces, hyphens and look-alike letters. `undefined` for a proof too long to have been typed. */
export function asPairingCode(proof: string): string | undefined {
  if (proof.length > 24) return undefined;
  return proof.toUpperCase().replace(/[\s-]/g, "").replace(/O/g, "0").replace(/[IL]/g, "1");
}

/** One-time codes, and the lasting credentials that they buy. Only their hashes are stored. */
export class Credentials {
  readonly #sql: Sql;
  readonly #clock: Clock;

  constructor(store: Sql, clock: Clock) {
    this.#sql = store;
    this.#clock = clock;
  }

  async createLinkCode(): Promise<string> {
    const code = newSecret();
    await this.#keep(code, "pad", LINK_SECONDS);
    return code;
  }

  async createPairingCode(): Promise<PairingCode> {
    const code = Array.from({ length: 8 }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
    await this.#keep(code, "extension", PAIRING_SECONDS);
    return { code: `${code.slice(0, 4)}-${code.slice(4)}`, expiresInSeconds: PAIRING_SECONDS };
  }

  /** `undefined` for a code that is wrong, spent or expired. */
  redeem(code: string): Promise<{ caller: Caller; credential: string } | undefined> {
    return this.#sql.transaction().execute(async (transaction) => {
      const now = this.#clock.now();
      const spent = await transaction
        .deleteFrom("codes")
        .where("hash", "=", hashOf(code))
        .where("expires_at", ">", now)
        .returning("client")
        .executeTakeFirst();
      if (!spent) return undefined;
      const credential = newSecret();
      const row = { hash: hashOf(credential), client: spent.client, created_at: now };
      await transaction.insertInto("credentials").values(row).execute();
      return { caller: toCaller(row), credential };
    });
  }

  /** A credential's id is its hash. */
  async holderOf(credentialId: string): Promise<Caller | undefined> {
    const row = await this.#sql
      .selectFrom("credentials")
      .selectAll()
      .where("hash", "=", credentialId)
      .executeTakeFirst();
    return row && toCaller(row);
  }

  async revoke(credentialId: string): Promise<void> {
    await this.#sql.deleteFrom("credentials").where("hash", "=", credentialId).execute();
  }

  /** Unspent codes go too. Returns how many credentials there were. */
  async revokeAll(): Promise<number> {
    await this.#sql.deleteFrom("codes").execute();
    return Number((await this.#sql.deleteFrom("credentials").executeTakeFirstOrThrow()).numDeletedRows);
  }

  async #keep(code: string, client: Client, seconds: number): Promise<void> {
    const now = this.#clock.now();
    await this.#sql.deleteFrom("codes").where("expires_at", "<=", now).execute();
    await this.#sql
      .insertInto("codes")
      .values({ hash: hashOf(code), client, expires_at: now + seconds * 1000 })
      .execute();
  }
}

function toCaller({ hash, client }: { readonly hash: string; readonly client: string }): Caller {
  return { userId: LOCAL_USER, client: clientSchema.parse(client), credentialId: hash };
}
