import { draft, sessionsOf, stamp } from "../../support/stored-sessions.ts";
import type { Pad } from "./pad.ts";
import { PanelPage } from "./panel.ts";

/** Stores a session of 2,000 turns of uneven length, with a note from turn 40, and resumes it in the Pad. */
export async function resumeLongSession(pad: Pad) {
  const began = Date.now() - 7_200_000;
  const turns = Array.from({ length: 2_000 }, (_, n) => ({
    ...draft.heard(`Turn ${n}.${" And so on.".repeat(n % 13)}`, `t${n}`),
    spokenAt: began + n,
  }));
  const early = { ...draft.note("An early decision"), turnId: "t40" };
  const events = stamp([draft.started(pad.path), ...turns.toSpliced(41, 0, early)], began);
  const stored = sessionsOf(await pad.server.api());
  for (let from = 0; from < events.length; from += 200) await stored.append("long", events.slice(from, from + 200));
  await pad.page.reload();
  const panel = new PanelPage(pad.page);
  await panel.button("Resume").click();
  await panel.heard.filter({ hasText: "Turn 1999." }).waitFor();
  return panel;
}
