export async function runHook(_host: string | undefined): Promise<void> {}
