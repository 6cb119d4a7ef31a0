import type { ReactNode } from "react";
import { printable } from "../../contracts/text.ts";

const MARKED = /(`[^`\n]+`|\*\*[^*\n]+\*\*)/;

/** Words of the product's or a model's, with their `code` and **bold** set as such. Nothing else is markup. */
export function Message({ text }: { readonly text: string }): ReactNode {
  return printable(text)
    .split(MARKED)
    .map((part, index) => {
      if (index % 2 === 0) return part;
      const key = `${index} ${part}`;
      return part.startsWith("`") ? <code key={key}>{part.slice(1, -1)}</code> : <b key={key}>{part.slice(2, -2)}</b>;
    });
}
