import type { Workspace } from "./workspace.ts";

const LONGEST_LAST_WORD_MS = 15_000;

/** Calls `end` once this sitting has cost `capUsd`, after letting the Duck finish its sentence. */
export function enforceCostCap({ log, clock }: Workspace, capUsd: number, end: () => void, signal: AbortSignal): void {
  const limit = log.record.costUsd + capUsd;
  const endWhenQuiet = (): void => {
    const message = `The call reached your cap of $${capUsd.toFixed(2)}, so it is ending. Raise the cap in Settings to go on.`;
    log.emit({ type: "notice", code: "cost_cap", message });
    clock.after(log.state.status === "speaking" ? LONGEST_LAST_WORD_MS : 0, end, signal);
    log.watch(({ status }) => status === "speaking", end, signal);
  };
  log.watch(({ record }) => record.costUsd >= limit, endWhenQuiet, signal);
}
