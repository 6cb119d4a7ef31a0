import type { Problem } from "../../contracts/errors.ts";
import { KEY_READ_ONLY, LINK_READ_ONLY } from "./problems.ts";

export interface Credential {
  readonly kind: "token" | "key";
  readonly secret: string;
}

/** The ways into one document, and what has been learned about them. */
export class Credentials {
  readonly #savedKey: () => Promise<string | undefined>;
  readonly #tokens = new Set<string>();
  readonly #cannotWrite = new Set<string>();
  #token: string | undefined;

  constructor(savedKey: () => Promise<string | undefined>) {
    this.#savedKey = savedKey;
  }

  useToken(token: string): void {
    this.#token = token;
    this.#tokens.add(token);
  }

  /** In the order in which to try them, one at a time. */
  async readers(): Promise<Credential[]> {
    const [token, key] = [this.#token, await this.#savedKey()];
    return [
      ...(token ? [{ kind: "token", secret: token } as const] : []),
      ...(key ? [{ kind: "key", secret: key } as const] : []),
    ];
  }

  /** The credential to write with, or why there is none. */
  async writer(): Promise<Credential | Problem> {
    const all = await this.readers();
    const usable = all.find(({ secret }) => !this.#cannotWrite.has(secret));
    return usable ?? (all.some(({ kind }) => kind === "key") ? KEY_READ_ONLY : LINK_READ_ONLY);
  }

  refusedWrite({ secret }: Credential): void {
    this.#cannotWrite.add(secret);
  }

  /** For when the owner has turned on link editing. Only a write can show that. */
  forgetRefusals(): void {
    this.#cannotWrite.clear();
  }

  async secrets(): Promise<string[]> {
    return [...new Set([...this.#tokens, ...(await this.readers()).map(({ secret }) => secret)])];
  }
}

export function headersOf({ kind, secret }: Credential): Record<string, string> {
  const proof: Record<string, string> =
    kind === "token" ? { "x-doc-token": secret } : { authorization: `Bearer ${secret}` };
  return { ...proof, "x-agent-name": "Rubber Duck" };
}
