import type { ReactNode } from "react";

/** A problem's message, with the commands that it quotes in backticks set as code. */
export function Message({ text }: { readonly text: string }): ReactNode {
  const parts = Array.from(text.matchAll(/`([^`]*)`|[^`]+|`/g), ({ 0: whole, 1: command, index }) =>
    command ? <code key={index}>{command}</code> : whole,
  );
  return <p role="status">{parts}</p>;
}
