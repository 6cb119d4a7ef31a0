import { createInterface } from "node:readline";
import { Writable } from "node:stream";

/** Far past any key. Piping in the wrong file stops here. */
const LONGEST_INPUT = 4_096;

/** One line from the keyboard, unseen, or else what is piped in. "" if the user gives up. */
export function readSecret(prompt: string): Promise<string> {
  return process.stdin.isTTY ? askUnseen(prompt) : readPiped();
}

function askUnseen(prompt: string): Promise<string> {
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  // As a terminal, it turns off the echo, which must be off before the prompt invites a paste.
  const keyboard = createInterface({ input: process.stdin, output: nowhere, terminal: true, historySize: 0 });
  process.stderr.write(prompt);
  return new Promise<string>((resolve) => {
    keyboard.once("line", resolve).once("close", () => resolve(""));
  }).finally(() => {
    keyboard.close();
    process.stderr.write("\n");
  });
}

async function readPiped(): Promise<string> {
  let text = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    text += chunk;
    if (text.length > LONGEST_INPUT) break;
  }
  return text;
}
