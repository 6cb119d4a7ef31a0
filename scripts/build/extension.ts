import { mkdir } from "node:fs/promises";

export async function buildExtension(outDir: string): Promise<void> {
  await mkdir(outDir, { recursive: true });
}

export async function zipExtension(_folder: string, _zipPath: string): Promise<void> {}
