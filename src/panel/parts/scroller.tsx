import type { ComponentProps, ReactNode } from "react";

interface ScrollerProps extends ComponentProps<"section"> {
  readonly label: string;
}

/** A named region that scrolls, by keyboard too. */
export function Scroller({ label, className = "", ...section }: ScrollerProps): ReactNode {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll only what can take the focus.
  return <section className={`scroller ${className}`} aria-label={label} tabIndex={0} data-focus-scope {...section} />;
}
