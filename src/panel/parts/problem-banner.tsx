import type { ReactNode } from "react";
import type { Problem } from "../../contracts/errors.ts";
import { useShell } from "../context.ts";
import { Banner } from "./banner.tsx";
import { Message } from "./message.tsx";

interface ProblemBannerProps {
  readonly problem: Problem | undefined;
  readonly tone?: "info" | "warning" | "danger";
  /** What can be done about it. */
  readonly children?: ReactNode;
}

export function ProblemBanner({ problem, tone = "warning", children }: ProblemBannerProps): ReactNode {
  const { remedy } = useShell();
  if (!problem) return null;
  const mend = remedy?.(problem);
  const actions = (mend || children) && (
    <>
      {mend}
      {children}
    </>
  );
  return (
    <Banner tone={tone} actions={actions}>
      <Message text={problem.message} />
    </Banner>
  );
}
