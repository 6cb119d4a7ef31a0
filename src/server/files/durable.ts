import { type FileHandle, open, rm } from "node:fs/promises";

const PRIVATE = 0o600;

/** Makes a file that only its owner can read, flushed to the disk. It leaves none behind if that fails. */
export async function writeDurably(
  path: string,
  data: Buffer | string,
  prepare?: (handle: FileHandle) => Promise<void>,
): Promise<void> {
  const handle = await open(path, "wx", PRIVATE);
  try {
    await handle.writeFile(data);
    await prepare?.(handle);
    await handle.sync();
    await handle.close();
  } catch (error) {
    await handle.close();
    await rm(path, { force: true });
    throw error;
  }
}

/** Makes a rename survive a power cut. Windows and some network drives cannot, and the rename stands regardless. */
export async function syncFolder(path: string): Promise<void> {
  const handle = await open(path, "r").catch(() => undefined);
  await handle?.sync().catch(() => {});
  await handle?.close();
}
