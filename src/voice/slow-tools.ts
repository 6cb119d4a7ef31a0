import type { ToolName } from "../session/tools/tool.ts";

/** The conversation goes on while these run. */
export const SLOW_TOOLS: ReadonlySet<string> = new Set<ToolName>(["deep_think", "review_document"]);
