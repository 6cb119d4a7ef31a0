import type { ReactNode } from "react";
import { clip, printable } from "../../contracts/text.ts";

const SHOWN_LENGTH = 600;

interface PassageProps {
  readonly heading: string;
  readonly text: string;
  readonly file?: string;
}

/** A quotation from a document, under its heading. */
export function Passage({ heading, text, file }: PassageProps): ReactNode {
  const place = [file, heading].filter(Boolean).join(" › ");
  return (
    <figure className="passage">
      {place && <figcaption className="eyebrow">{printable(place)}</figcaption>}
      <blockquote dir="auto">{printable(clip(text, SHOWN_LENGTH))}</blockquote>
    </figure>
  );
}
