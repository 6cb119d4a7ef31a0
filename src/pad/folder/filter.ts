const fold = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * Makes a filter that keeps the files whose path holds every word of a query, whatever the case and accents.
 * Those that match by their own name come before those that need their folder's.
 */
export function fileFilter<File extends { readonly name: string }>(files: readonly File[]): (query: string) => File[] {
  const folded = files.map((file) => ({ file, path: fold(file.name) }));
  return (query) => {
    const words = fold(query).split(/\s+/).filter(Boolean);
    const holdsAll = (text: string): boolean => words.every((word) => text.includes(word));
    return folded
      .filter(({ path }) => holdsAll(path))
      .map(({ file, path }) => ({ file, rank: holdsAll(path.slice(path.lastIndexOf("/") + 1)) ? 0 : 1 }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ file }) => file);
  };
}
