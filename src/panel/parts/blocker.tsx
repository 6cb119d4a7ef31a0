import type { ReactNode } from "react";
import { Duck, type Pose } from "../duck/duck.tsx";
import "./parts.css";

interface BlockerProps {
  readonly title: string;
  readonly pose?: Pose;
  readonly children?: ReactNode;
}

/** Why a session cannot start yet, and what to do about it. */
export function Blocker({ title, pose = "puzzled", children }: BlockerProps): ReactNode {
  return (
    <section className="blocker" aria-label={title}>
      <Duck pose={pose} size={132} />
      <h2>{title}</h2>
      {children}
    </section>
  );
}
