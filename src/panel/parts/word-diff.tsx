import { Fragment, memo, type ReactNode } from "react";
import type { Edit } from "../../contracts/events.ts";
import { printable } from "../../contracts/text.ts";
import { wordSplices } from "../../documents/word-diff.ts";
import { asPhrases } from "./phrases.ts";

interface WordDiffProps extends Pick<Edit, "before" | "after"> {
  /** The document's words on each side of the edit. */
  readonly left?: string;
  readonly right?: string;
}

/** Screen readers pass over `del` and `ins` in silence, so the style sheet gives each a spoken label. */
export const WordDiff = memo(function WordDiff({ before, after, left = "", right = "" }: WordDiffProps): ReactNode {
  const splices = asPhrases(before, wordSplices(before, after));
  const part = (from = 0, to?: number): string => printable(before.slice(from, to));
  return (
    <span className="diff" dir="auto">
      {printable(left)}
      {splices.map(({ from, to, text }, index) => (
        <Fragment key={from}>
          {part(splices[index - 1]?.to, from)}
          {to > from && <del>{part(from, to)}</del>}
          {text && <ins>{printable(text)}</ins>}
        </Fragment>
      ))}
      {part(splices.at(-1)?.to)}
      {printable(right)}
    </span>
  );
});
