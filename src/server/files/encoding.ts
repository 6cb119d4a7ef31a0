import { isUtf8 } from "node:buffer";
import { WINDOWS_1252_EXTRAS } from "../../contracts/charset.ts";
import type { Charset } from "../../contracts/routes/files.ts";

type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";

/** How a file spells its characters. Encoding what was decoded gives back the very same bytes. */
export interface Form {
  readonly encoding: Encoding;
  /** The byte order mark, or nothing. */
  readonly mark: Buffer;
}

export interface Decoded {
  readonly form: Form;
  /** With the file's own line endings. */
  readonly raw: string;
}

const NO_MARK = Buffer.alloc(0);
const UTF_8_MARK = Buffer.from([0xef, 0xbb, 0xbf]);
const UTF_16_FORMS: readonly Form[] = [
  { encoding: "utf-16le", mark: Buffer.from([0xff, 0xfe]) },
  { encoding: "utf-16be", mark: Buffer.from([0xfe, 0xff]) },
];
const FIRST_EXTRA = 0x80;
const CONTROLS = /(?![\t\n\v\f\r\x7F-\x9F])\p{Cc}/gu;
const SAMPLE_LENGTH = 8192;
/** Random bytes hold about 11% control characters, and text in a legacy encoding next to none. */
const MOST_CONTROLS = 0.04;
/** Random UTF-16 holds 0.2% ASCII. Text in any script has at least its spaces, markup and line breaks. */
const LEAST_ASCII = 0.02;

/** `undefined` for bytes that are not text. */
export function decode(bytes: Buffer): Decoded | undefined {
  const marked = UTF_16_FORMS.find(({ mark }) => startsWith(bytes, mark));
  if (marked) return decodeUtf16(bytes, marked);
  if (bytes.includes(0)) return guessUtf16(bytes);
  const mark = startsWith(bytes, UTF_8_MARK) ? UTF_8_MARK : NO_MARK;
  const body = bytes.subarray(mark.length);
  if (isUtf8(body)) return { form: { encoding: "utf-8", mark }, raw: body.toString("utf8") };
  const raw = body
    .toString("latin1")
    .replace(/[\x80-\x9F]/g, (byte) => WINDOWS_1252_EXTRAS.charAt(byte.charCodeAt(0) - FIRST_EXTRA));
  const isBinary = share(raw, CONTROLS) > MOST_CONTROLS || raw.startsWith("%PDF-");
  return isBinary ? undefined : { form: { encoding: "windows-1252", mark }, raw };
}

/** `raw` holds only characters that the form's charset has. */
export function encode({ form, raw }: Decoded): Buffer {
  return Buffer.concat([form.mark, encodeBody(raw, form.encoding)]);
}

export function charsetOf({ encoding }: Form): Charset {
  return encoding === "windows-1252" ? encoding : "unicode";
}

function encodeBody(raw: string, encoding: Encoding): Buffer {
  switch (encoding) {
    case "utf-8":
      return Buffer.from(raw, "utf8");
    case "utf-16le":
      return Buffer.from(raw, "utf16le");
    case "utf-16be":
      return Buffer.from(raw, "utf16le").swap16();
    case "windows-1252": {
      const toByte = (extra: string): string => String.fromCharCode(FIRST_EXTRA + WINDOWS_1252_EXTRAS.indexOf(extra));
      return Buffer.from(raw.replace(/[\u0100-\uFFFF]/g, toByte), "latin1");
    }
  }
}

function decodeUtf16(bytes: Buffer, form: Form): Decoded | undefined {
  if (bytes.length % 2 === 1) return undefined;
  const body = bytes.subarray(form.mark.length);
  const raw = (form.encoding === "utf-16be" ? Buffer.from(body).swap16() : body).toString("utf16le");
  return raw.includes("\0") || !raw.isWellFormed() ? undefined : { form, raw };
}

/** Without a mark, the right byte order is the one that yields more ASCII. */
function guessUtf16(bytes: Buffer): Decoded | undefined {
  // UTF-8 with a stray NUL would pass for Chinese.
  if (isUtf8(bytes) && share(bytes.toString("latin1", 0, SAMPLE_LENGTH), CONTROLS) <= MOST_CONTROLS) return undefined;
  const [best] = UTF_16_FORMS.flatMap(({ encoding }) => decodeUtf16(bytes, { encoding, mark: NO_MARK }) ?? [])
    .map((decoded) => ({ decoded, ascii: share(decoded.raw, /[\t\n\r -~]/g) }))
    .sort((a, b) => b.ascii - a.ascii);
  return best && best.ascii >= LEAST_ASCII && share(best.decoded.raw, CONTROLS) <= MOST_CONTROLS
    ? best.decoded
    : undefined;
}

function share(text: string, characters: RegExp): number {
  const sample = text.slice(0, SAMPLE_LENGTH);
  return (sample.match(characters)?.length ?? 0) / Math.max(1, sample.length);
}

function startsWith(bytes: Buffer, mark: Buffer): boolean {
  return bytes.subarray(0, mark.length).equals(mark);
}
