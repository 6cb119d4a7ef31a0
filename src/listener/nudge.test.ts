import { expect, it } from "vitest";
import { saysFixDidNotHold } from "./nudge.ts";

it.each([
  "I patched it and the bug survived",
  "I already added a retry and it still happened",
  "still crashes",
  "that didn’t work",
  "That did not help.",
  "It's still broken.",
  "still not working",
  "I'm still getting the same error",
  "same error as before",
  "The bug is back.",
  "it's failing again",
  "the problem persists",
  "no luck",
  "Your fix made no difference.",
  "That made it worse.",
  "the fix didn't hold",
  "Your patch doesn't work",
  "It's not fixed.",
  "tried that already",
  "I restarted the server but the request hangs",
  "It keeps failing even after the change",
  "We fixed this last week and it came back",
  "I still can't log in",
  "it still doesn't compile",
  "the test still fails",
  "nope, nothing changed",
  "Clearing the cache didn't fix it",
  "sigue fallando",
  "ça ne marche toujours pas",
  "Es funktioniert immer noch nicht",
  "还是报错",
  "まだ直っていません",
  `Here is the log:\n\`\`\`\n${"at frame\n".repeat(5000)}\`\`\`\nStill fails.`,
])("fires on message %#", (message) => expect(saysFixDidNotHold(message), message.slice(0, 80)).toBe(true));

it.each([
  "add regression tests",
  "fix the back button",
  "the save button doesn't work",
  "it no longer fails",
  "That worked, thanks",
  "fix the failing test",
  "add a retry",
  "run the tests again",
  "Do we still need this file?",
  "I still need to write the docs",
  "the old API still works",
  "If it still fails, log the response.",
  "Use the same error format as the other routes",
  "It doesn't crash anymore",
  'Show "that didn\'t work" in the toast',
  "It was still broken yesterday, but it works now.",
  "I applied your fix and the tests pass.",
  "Your change broke the build",
  "No changes needed.",
  "go back to the previous version",
  "```\n// still fails on Windows\n```\nFormat this.",
  "",
])("is quiet on %j", (message) => expect(saysFixDidNotHold(message)).toBe(false));

it("copes with long hostile text", () => {
  for (const unit of ["still ", "' ", "a", "not ", "if ", "tried it ", "add ", "\n", '"', "bug , "]) {
    expect(saysFixDidNotHold(`${unit.repeat(200_000)}\nThat didn't work.`)).toBe(true);
  }
});
