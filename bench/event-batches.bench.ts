import { fileURLToPath } from "node:url";
import { PACKAGE_ROOT } from "../src/cli/installation.ts";
import { systemClock } from "../src/contracts/clock.ts";
import { Tokens } from "../src/server/auth/tokens.ts";
import { startCommand } from "../test/support/command.ts";
import { createDatabase, queryOnce } from "../test/support/postgres.ts";
import { draft, stamp } from "../test/support/stored-sessions.ts";
import { startTeamProcess, TEAM_SETTINGS } from "../test/support/team-server.ts";
import { type Benchmark, median } from "./measure.ts";
import { applyLoad } from "./support/load.ts";

const CONNECTIONS = 400;
const ROUND_MS = 3_000;
const ROUNDS = 5;
const EVENTS_PER_BATCH = 3;

/** One user with one session, who sends a turn and its effects in each batch. */
async function speaker(tokens: Tokens, user: number) {
  const token = await tokens.issue({ userId: `user-${user}`, client: "team" });
  let seq = 0;
  return () => {
    const drafts = [
      seq === 0 ? draft.started() : { type: "tool" as const, name: "append_session_note", input: "{}", ms: 9 },
      draft.heard("So I think we have decided to drop the mobile app until the web one pays for itself"),
      draft.note("Drop the mobile app until the web one pays for itself"),
    ];
    const events = stamp(drafts, Date.now(), seq).map((event) => ({ ...event, id: crypto.randomUUID() }));
    seq += EVENTS_PER_BATCH;
    return { path: `/v1/sessions/session-${user}/events`, token, body: JSON.stringify({ events }) };
  };
}

const benchmark: Benchmark = async () => {
  const database = await createDatabase();
  // Every request is still counted against the limit.
  const env = { DATABASE_URL: database.url, GOOGLE_CLIENT_ID: "unused", RUBBER_DUCK_REQUESTS_PER_MINUTE: "1000000" };
  const bareRoute = fileURLToPath(new URL("support/bare-route.ts", import.meta.url));
  const bare = startCommand([bareRoute], { env, cwd: PACKAGE_ROOT, launcher: [process.execPath, "--import", "tsx"] });
  const team = await startTeamProcess({ env });
  try {
    const [bareUrl] = await bare.printed(/http:\S+(?=\n)/);
    const tokens = new Tokens(TEAM_SETTINGS.RUBBER_DUCK_SIGNING_SECRET, systemClock);
    const crowd = () => Promise.all(Array.from({ length: CONNECTIONS }, (_, user) => speaker(tokens, user)));
    const [ourCrowd, bareCrowd] = [await crowd(), await crowd()];
    const ours = [];
    const baseline = [];
    for (let round = 0; round <= ROUNDS; round++) {
      ours.push(await applyLoad(team.url, ourCrowd, ROUND_MS));
      baseline.push(await applyLoad(bareUrl, bareCrowd, ROUND_MS));
    }

    const total = (rounds: typeof ours, name: "answered" | "errors") =>
      rounds.reduce((sum, round) => sum + round[name], 0);
    const [{ count }] = await queryOnce(database.url, "select count(*) from events");
    if (Number(count) < total(ours, "answered") * EVENTS_PER_BATCH) throw new Error("Acknowledged events are missing.");
    if (total(baseline, "errors") > 0) throw new Error("The baseline failed requests.");
    const afterWarmUp = (rounds: typeof ours) => median(rounds.slice(1).map(({ perSecond }) => perSecond));
    return [
      {
        what: "Event batches stored, team mode on PostgreSQL",
        unit: "a second",
        measured: afterWarmUp(ours),
        baseline: afterWarmUp(baseline),
        target: { atLeast: 0.4 },
      },
      {
        what: `Failed batches at ${CONNECTIONS} connections`,
        unit: "errors",
        measured: total(ours, "errors"),
        target: { atMost: 0 },
      },
    ];
  } finally {
    await Promise.all([team.kill(), bare.kill()]);
    await database.drop();
  }
};

export default benchmark;
