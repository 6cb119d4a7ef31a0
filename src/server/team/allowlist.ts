import { z } from "zod";

const DOMAIN = /^[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63}){1,10}$/;
const PERSONAL_DOMAINS = ["gmail.com", "googlemail.com"];

/** An address, or a domain with or without its `@`. */
export const allowlistEntrySchema = z
  .string()
  .transform((entry) => lowerCase(entry).replace(/^@/, ""))
  .refine((entry) => DOMAIN.test(entry) || z.email().safeParse(entry).success, {
    error: ({ input }) => `${input} is neither an address nor a domain`,
  })
  .refine((entry) => !PERSONAL_DOMAINS.includes(entry), {
    error: ({ input }) => `${input} is no Workspace domain, so list its addresses one by one`,
  });

interface Account {
  readonly email: string;
  /** The Workspace that manages the account. */
  readonly hd?: string;
}

/** A domain is matched by `hd` alone: anyone can open a personal Google account on a company's address. */
export function isAllowed(allowlist: readonly string[], { email, hd }: Account): boolean {
  return allowlist.some((entry) => entry === lowerCase(entry.includes("@") ? email : (hd ?? "")));
}

/** ASCII alone, since Unicode's rules turn some look-alikes, such as the kelvin sign, into plain letters. */
function lowerCase(text: string): string {
  return text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}
