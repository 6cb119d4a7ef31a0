import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { Icon, type IconName } from "./icon.tsx";

interface ButtonProps extends Omit<ComponentProps<"button">, "onClick" | "className"> {
  readonly look?: "primary" | "quiet" | "danger";
  readonly small?: boolean;
  readonly icon?: IconName;
  /** Ignores presses but, unlike `disabled`, keeps the focus. */
  readonly busy?: boolean;
  readonly onPress?: () => unknown;
}

export function Button({ look, small, icon, busy, onPress, children, ...button }: ButtonProps): ReactNode {
  function press(event: MouseEvent): void {
    // By the second half of a double click, another button may have moved under the pointer: the next Apply, say.
    const repeated = event.detail > 1 && button["aria-pressed"] === undefined;
    if (busy || repeated) event.preventDefault();
    else onPress?.();
  }

  return (
    <button
      type="button"
      className={["button", look, small && "small"].filter(Boolean).join(" ")}
      aria-disabled={busy || undefined}
      onClick={press}
      {...button}
    >
      {icon && <Icon name={icon} size={small ? 15 : 18} />}
      {children}
    </button>
  );
}
