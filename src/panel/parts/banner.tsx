import type { ReactNode } from "react";
import { Icon, type IconName } from "./icon.tsx";
import "./parts.css";

interface BannerProps {
  readonly tone?: "info" | "warning" | "danger";
  readonly icon?: IconName;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

export function Banner({ tone = "info", icon, actions, children }: BannerProps): ReactNode {
  return (
    <div className="banner" data-tone={tone} role={tone === "info" ? "status" : "alert"}>
      <Icon name={icon ?? (tone === "info" ? "info" : "warning")} size={16} />
      <div className="banner-body">
        <div>{children}</div>
        {actions && <div className="actions">{actions}</div>}
      </div>
    </div>
  );
}
