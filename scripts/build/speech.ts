export async function copySpeechAssets(_outDir: string): Promise<void> {}
