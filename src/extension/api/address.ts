import { DuckError } from "../../contracts/errors.ts";

export const LOCAL_ADDRESS = "http://127.0.0.1:8787";
const LONGEST_ADDRESS = 500;

export function isOnThisComputer(address: string): boolean {
  return ["127.0.0.1", "localhost", "[::1]"].includes(new URL(address).hostname);
}

/** Also takes the link that the command prints, whose fragment is dropped. Throws a `DuckError`. */
export function parseAddress(typed: string): string {
  const text = typed.trim();
  const url = text.length <= LONGEST_ADDRESS && URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new DuckError("address_invalid", `That is not a server's address. Write it like ${LOCAL_ADDRESS}.`);
  }
  if (url.protocol === "http:" && !isOnThisComputer(url.href)) {
    throw new DuckError("address_insecure", "A server on another computer needs an address that starts with https://.");
  }
  return url.origin + url.pathname.replace(/\/$/, "");
}
