export async function buildPad(_outDir: string): Promise<void> {}
