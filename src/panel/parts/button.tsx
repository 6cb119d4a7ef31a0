import type { ComponentProps, ReactNode } from "react";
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
  return (
    <button
      type="button"
      className={["button", look, small && "small"].filter(Boolean).join(" ")}
      aria-disabled={busy || undefined}
      onClick={(event) => (busy ? event.preventDefault() : void onPress?.())}
      {...button}
    >
      {icon && <Icon name={icon} size={small ? 15 : 18} />}
      {children}
    </button>
  );
}
