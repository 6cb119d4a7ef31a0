/** What the Pad shows: a file, a folder, or a file among its folder's others. Paths are the server's real ones. */
export interface Place {
  readonly file?: string;
  readonly folder?: string;
}

export interface Link {
  /** The one-time code that signs this browser in. */
  readonly code: string | undefined;
  readonly place: Place;
}

export function parseFragment(fragment: string): Link {
  const fields = new URLSearchParams(fragment.replace(/^#/, ""));
  const [code, file, folder] = ["code", "file", "folder"].map((name) => fields.get(name) || undefined);
  return { code, place: { file, folder } };
}

/** Never holds a code, so it is safe in the address bar, the history and a bookmark. */
export function toFragment({ file, folder }: Place): string {
  const fields = Object.entries({ folder, file }).flatMap(([name, path]) =>
    path ? [`${name}=${encodeURIComponent(path).replaceAll("%2F", "/")}`] : [],
  );
  return fields.length > 0 ? `#${fields.join("&")}` : "";
}

export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}
