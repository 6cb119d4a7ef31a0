// pi loads this file as it is, with no build and no dependency but its own.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { saysFixDidNotHold } from "../../listener/nudge.ts";
import { DESCRIPTION, HANDOVER, handover, INSTRUCTIONS, NUDGE, PARAMETERS, SUMMARY, TOOL_NAME } from "../prompts.ts";
import { EXITS, SilentDuck } from "../silent-duck.ts";
import { Widget } from "./widget.ts";

const KEY = "rubber-duck";

const CREDITS = String.raw`
        ,--.
       ( o  )=-
   |\__/   /
   \  ~~~  )
 ~~~'-----'~~~

Rubber Duck. This drawing is the project's own, under its MIT licence. The 🐤 is your terminal's.`;

const STRETCH_SCHEMA = {
  type: "object",
  properties: {
    explanation: { type: "string", description: PARAMETERS.explanation },
    exit: { type: "string", enum: EXITS, description: PARAMETERS.exit },
  },
  required: ["explanation"],
} as const;

export default function rubberDuck(pi: ExtensionAPI): void {
  const duck = new SilentDuck();
  const widget = new Widget(() => process.stdout.columns || 80);

  pi.registerTool({
    name: TOOL_NAME,
    label: "Rubber duck",
    description: DESCRIPTION,
    promptSnippet: SUMMARY,
    promptGuidelines: [INSTRUCTIONS],
    parameters: STRETCH_SCHEMA,
    executionMode: "sequential",
    async execute(_id, stretch, _signal, _onUpdate, { hasUI, ui }) {
      const reply = duck.hear(stretch);
      if (reply.stop) widget.clear();
      else if (hasUI) widget.show((lines) => ui.setWidget(KEY, lines), reply.stretches, reply.latest);
      return { content: [{ type: "text", text: reply.text }], details: { stop: reply.stop } };
    },
  });

  pi.registerCommand("duck", {
    description: "Hand the current problem to the duck",
    async handler(problem, context) {
      pi.sendUserMessage(handover(problem), context.isIdle() ? undefined : { deliverAs: "steer" });
    },
  });

  pi.registerCommand("duck-credits", {
    description: "Show the duck and credit its artwork",
    handler: async (_, { ui }) => ui.notify(CREDITS, "info"),
  });

  // Older releases of pi do not say when a run has settled, so the start of the next one resets the duck too.
  pi.on("before_agent_start", ({ prompt }) => {
    duck.reset();
    return needsNudge(prompt) ? { message: { customType: KEY, content: NUDGE, display: false } } : undefined;
  });
  (pi as ExtensionAPI & Settling).on("agent_settled", () => duck.reset());

  // A message typed mid-run starts no run of its own, so its nudge has to travel inside it.
  pi.on("input", ({ text, images }, context) =>
    !context.isIdle() && needsNudge(text) ? { action: "transform", text: `${text}\n\n${NUDGE}`, images } : undefined,
  );

  const startAfresh = (): void => {
    duck.reset();
    widget.clear();
  };
  pi.on("session_shutdown", startAfresh);
  pi.on("session_tree", startAfresh);
  pi.on("session_start", () => {
    duck.reset();
    widget.forget();
  });
}

interface Settling {
  on(event: "agent_settled", handler: () => void): void;
}

function needsNudge(text: string | undefined): boolean {
  return text !== undefined && !text.startsWith(HANDOVER) && !text.endsWith(NUDGE) && saysFixDidNotHold(text);
}
