import { toProblem } from "../../contracts/errors.ts";

/** The result of one check. Only `failed` makes the command fail. */
export interface Finding {
  readonly verdict: "ok" | "off" | "warning" | "failed";
  readonly subject: string;
  /** What was found and, unless all is well, how to mend it. */
  readonly detail: string;
}

export type Verdict = Omit<Finding, "subject">;

export const ok = (detail: string): Verdict => ({ verdict: "ok", detail });
export const off = (detail: string): Verdict => ({ verdict: "off", detail });
export const warning = (detail: string): Verdict => ({ verdict: "warning", detail });
export const failed = (detail: string): Verdict => ({ verdict: "failed", detail });

/** What a check throws is its finding, so one failure never hides the checks after it. */
export async function check(subject: string, examine: () => Promise<Verdict> | Verdict): Promise<Finding> {
  try {
    return { subject, ...(await examine()) };
  } catch (error) {
    return { subject, ...failed(toProblem(error).message) };
  }
}
