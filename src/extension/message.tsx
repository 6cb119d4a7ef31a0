import type { ReactNode } from "react";

export function Message({ text }: { readonly text: string }): ReactNode {
  return <p role="status">{withCommands(text)}</p>;
}

/** Sets the commands that a problem's message quotes in backticks as code. */
export function withCommands(text: string): ReactNode {
  return Array.from(text.matchAll(/`([^`]*)`|[^`]+|`/g), ({ 0: whole, 1: command, index }) =>
    command ? (
      <code key={index} className="command">
        {command}
      </code>
    ) : (
      whole
    ),
  );
}
