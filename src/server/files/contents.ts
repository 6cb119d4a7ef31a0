import { createHash } from "node:crypto";
import { LIMITS } from "../../contracts/limits.ts";
import type { TextSplice } from "../../contracts/splices.ts";
import { type Decoded, decode, encode } from "./encoding.ts";
import { spliceRaw, toLineFeeds } from "./line-endings.ts";
import { fileProblem } from "./problems.ts";

/** One version of a file, as bytes and as text. */
export interface Contents extends Decoded {
  readonly bytes: Buffer;
  readonly hash: string;
  /** Lines end in "\n" alone. */
  readonly text: string;
}

export function contentsOf(bytes: Buffer, path: string): Contents {
  const decoded = decode(bytes);
  if (!decoded) throw fileProblem("file_not_text", path);
  return complete(decoded, bytes);
}

/** Every byte outside the splices stays as it is. */
export function spliced({ form, raw }: Contents, splices: readonly TextSplice[], path: string): Contents {
  const decoded = { form, raw: spliceRaw(raw, splices) };
  const bytes = encode(decoded);
  if (bytes.length > LIMITS.documentBytes) throw fileProblem("file_would_be_too_large", path);
  return complete(decoded, bytes);
}

export function shortHash(data: Buffer | string): string {
  return createHash("sha256").update(data).digest("hex").slice(0, 24);
}

function complete(decoded: Decoded, bytes: Buffer): Contents {
  return { ...decoded, bytes, hash: shortHash(bytes), text: toLineFeeds(decoded.raw) };
}
