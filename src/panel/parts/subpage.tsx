import type { KeyboardEvent, ReactNode } from "react";
import { IconButton } from "./icon.tsx";

interface SubpageProps {
  readonly title: string;
  readonly onBack: () => void;
  readonly children: ReactNode;
}

/** A view that covers the session, with the way back. */
export function Subpage({ title, onBack, children }: SubpageProps): ReactNode {
  function leaveOnEscape({ key, target }: KeyboardEvent): void {
    const clearsSearch = target instanceof HTMLInputElement && target.type === "search" && target.value !== "";
    if (key === "Escape" && !clearsSearch) onBack();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Escape only repeats the Back button.
    <div className="column subpage" onKeyDown={leaveOnEscape}>
      <div className="subpage-bar">
        <IconButton icon="back" label="Back" autoFocus data-landing onClick={onBack} />
        <h3 dir="auto">{title}</h3>
      </div>
      {children}
    </div>
  );
}
