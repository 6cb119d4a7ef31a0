import type { FileHandle } from "node:fs/promises";
import { DuckError } from "../../contracts/errors.ts";
import { type SampleReader, sampleReader } from "./wav-samples.ts";

/** Where a WAV file's sound is, and how to read it. */
export interface WavLayout {
  readonly sampleRate: number;
  readonly channels: number;
  readonly sampleBytes: number;
  readonly readSample: SampleReader;
  /** The offset of the first sample. */
  readonly start: number;
  /** How many samples each channel has. */
  readonly length: number;
}

type WavFormat = Omit<WavLayout, "start" | "length">;

interface Chunk {
  readonly id: string;
  readonly start: number;
  readonly size: number;
}

const RATES = { lowest: 8_000, highest: 384_000 };
const MOST_CHANNELS = 32;
const MOST_CHUNKS = 1_000;
const EXTENSIBLE = 0xfffe;
const CHUNK_ID = /^[\w ]{4}$/;
const CONVERT = "Convert it, for example with: ffmpeg -i MEMO -ar 16000 -ac 1 memo.wav";

/** By their first bytes, read as Latin-1. */
const OTHER_FORMATS: ReadonlyArray<readonly [RegExp, string]> = [
  [/^(?:ID3|ÿ[âãòóúû])/, "an MP3"],
  [/^.{4}ftyp/s, "an M4A or MP4"],
  [/^OggS/, "an Ogg"],
  [/^fLaC/, "a FLAC"],
  [/^FORM.{4}AIF/s, "an AIFF"],
  [/^.Eß£/s, "a WebM"],
  [/^caff/, "a CAF"],
];

/** Reads only the headers, so a file of any size is accepted or refused at once. Throws `DuckError`. */
export async function readWavLayout(file: FileHandle, fileSize: number): Promise<WavLayout> {
  const magic = (await readAt(file, 0, 12)).toString("latin1");
  if (!/^(?:RIFF|RIFX|RF64|BW64).{4}WAVE/s.test(magic)) {
    const other = OTHER_FORMATS.find(([pattern]) => pattern.test(magic))?.[1];
    throw unsupported(other ? `is ${other} file, and only WAV can be read` : "is not a WAV file");
  }
  const littleEndian = !magic.startsWith("RIFX");
  let format: WavFormat | undefined;
  let data: Chunk | undefined;
  let chunk = await chunkAt(file, 12, littleEndian);
  for (let seen = 0; chunk && seen < MOST_CHUNKS; seen++) {
    if (chunk.id === "fmt ")
      format = parseFormat(await readAt(file, chunk.start, Math.min(chunk.size, 40)), littleEndian);
    if (chunk.id === "data") data = chunk;
    if (format && data) {
      const bytes = await soundBytes(file, data, fileSize, littleEndian);
      return { ...format, start: data.start, length: Math.floor(bytes / (format.sampleBytes * format.channels)) };
    }
    chunk = await chunkAfter(file, chunk, littleEndian);
  }
  throw damaged(`has no ${format ? "sound in it" : "description of its format"}`);
}

export async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

export function viewOf(bytes: Buffer): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

async function chunkAt(file: FileHandle, position: number, littleEndian: boolean): Promise<Chunk | undefined> {
  const header = await readAt(file, position, 8);
  const id = header.toString("latin1", 0, 4);
  if (header.length < 8 || !/^[!-~][ -~]{3}$/.test(id)) return undefined;
  return { id, start: position + 8, size: viewOf(header).getUint32(4, littleEndian) };
}

/** A chunk of odd size should be followed by a padding byte, but some recorders leave it out. */
async function chunkAfter(file: FileHandle, { start, size }: Chunk, littleEndian: boolean): Promise<Chunk | undefined> {
  const unpadded = await chunkAt(file, start + size, littleEndian);
  if (size % 2 === 0 || unpadded?.id === "data" || unpadded?.id === "fmt ") return unpadded;
  return (await chunkAt(file, start + size + 1, littleEndian)) ?? unpadded;
}

/**
 * A recorder that streamed or crashed leaves a size of zero, a huge one or an old one. So the size is
 * believed only if a chunk or a tag follows it; otherwise the sound runs to the end of the file.
 */
async function soundBytes(file: FileHandle, data: Chunk, fileSize: number, littleEndian: boolean): Promise<number> {
  const available = fileSize - data.start;
  if (data.size >= available - 1) return Math.min(data.size, available);
  const next = await chunkAfter(file, data, littleEndian);
  const isChunk = next && CHUNK_ID.test(next.id) && next.start + next.size <= fileSize;
  return isChunk || /^(?:ID3|TAG)/.test((await readAt(file, data.start + data.size, 3)).toString("latin1"))
    ? data.size
    : available;
}

function parseFormat(bytes: Buffer, littleEndian: boolean): WavFormat {
  if (bytes.length < 16) throw damaged("has a header that is cut short");
  const view = viewOf(bytes);
  const field = (offset: number): number => view.getUint16(offset, littleEndian);
  const encoding = field(0) === EXTENSIBLE && bytes.length >= 26 ? field(24) : field(0);
  const channels = field(2);
  const sampleRate = view.getUint32(4, littleEndian);
  if (channels < 1 || channels > MOST_CHANNELS) {
    throw unsupported(`has ${channels} channels, and 1 to ${MOST_CHANNELS} can be read`);
  }
  if (sampleRate < RATES.lowest || sampleRate > RATES.highest) {
    throw unsupported(`has a rate of ${sampleRate} Hz, and ${RATES.lowest} to ${RATES.highest} can be read`);
  }
  // The block size tells 24 bits packed from 24 bits in four bytes, but some writers get it wrong.
  const packed = Math.ceil(field(14) / 8);
  const sampleBytes = packed === 3 && field(12) === 4 * channels ? 4 : packed;
  const readSample = sampleReader(encoding, sampleBytes, littleEndian);
  if (!readSample)
    throw unsupported(`is a WAV of a kind that cannot be read (encoding ${encoding}, ${field(14)} bits)`);
  return { sampleRate, channels, sampleBytes, readSample };
}

function unsupported(fault: string): DuckError {
  return new DuckError("audio_unsupported", `The recording ${fault}. ${CONVERT}`);
}

function damaged(fault: string): DuckError {
  return new DuckError("audio_damaged", `The recording ${fault}. Export or copy it again.`);
}
