import { join } from "node:path";
import react from "@vitejs/plugin-react";
import { build } from "vite";
import { root } from "../checkout.mjs";

export async function buildPad(outDir: string): Promise<void> {
  await build({
    configFile: false,
    envDir: false,
    root: join(root, "src/pad"),
    plugins: [react()],
    logLevel: "warn",
    worker: { format: "es" },
    // Inlined assets would be data: URLs, which the page's content security policy refuses.
    build: { outDir, emptyOutDir: true, target: "es2023", assetsInlineLimit: 0, chunkSizeWarningLimit: 1500 },
  });
}
