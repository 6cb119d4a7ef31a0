import { readdirSync } from "node:fs";

/** The default export of each file in `folder` that ends in `suffix`; with `only`, just those it names. */
export async function* loadSuites<Suite>(folder: URL, suffix: string, only: readonly string[] = []) {
  const names = readdirSync(folder)
    .filter((file) => file.endsWith(suffix))
    .map((file) => file.slice(0, -suffix.length));
  const unknown = only.filter((name) => !names.includes(name));
  if (unknown.length > 0) throw new Error(`There is no ${unknown.join(" or ")}. Choose from: ${names.join(", ")}.`);
  for (const name of only.length > 0 ? only : names) {
    const suite: Suite = (await import(new URL(name + suffix, folder).href)).default;
    yield { name, suite };
  }
}
