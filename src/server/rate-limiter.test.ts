import { describe, expect, it, onTestFinished } from "vitest";
import { databaseKinds, stoppedClock } from "../../test/support/stored-sessions.ts";
import { RateLimiter } from "./rate-limiter.ts";

const LIMIT = { name: "deep thinks", perMinute: 12 };

describe.each(databaseKinds("the rate limiter"))("on $kind", ({ open }) => {
  it("lets exactly the limit through two instances at once, for each user, until the minute is up", async () => {
    const { database, drop } = await open();
    onTestFinished(() => database.sql.destroy().then(drop));
    const clock = stoppedClock();
    const instances = [new RateLimiter(database.sql, clock), new RateLimiter(database.sql, clock)];
    const admitted = async (who) => {
      const tries = Array.from({ length: 40 }, (_, index) => instances[index % 2].spend(LIMIT, who));
      return (await Promise.allSettled(tries)).filter(({ status }) => status === "fulfilled").length;
    };
    expect(await Promise.all(["a", "b", "c"].map(admitted))).toEqual([12, 12, 12]);

    clock.time += 59_000;
    await instances[0].purge();
    await expect(instances[0].spend(LIMIT, "a")).rejects.toMatchObject({ status: 429, retryAfterMs: 1_000 });
    await instances[0].spend({ name: "other things", perMinute: 1 }, "a");
    clock.time += 1_000;
    expect(await admitted("a")).toBe(12);
  });
});
