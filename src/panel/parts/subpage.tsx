import type { ReactNode } from "react";
import { IconButton } from "./icon.tsx";

interface SubpageProps {
  readonly title: string;
  readonly onBack: () => void;
  readonly children: ReactNode;
}

/** A view that covers the session, with the way back. */
export function Subpage({ title, onBack, children }: SubpageProps): ReactNode {
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Escape only repeats the Back button.
    <div
      className="column subpage"
      onKeyDown={(event) => event.key === "Escape" && !event.defaultPrevented && onBack()}
    >
      <div className="subpage-bar">
        <IconButton icon="back" label="Back" data-landing onClick={onBack} />
        <h3 dir="auto">{title}</h3>
      </div>
      {children}
    </div>
  );
}
