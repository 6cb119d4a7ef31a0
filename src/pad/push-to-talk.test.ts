import { expect, it } from "vitest";
import { bindPushToTalk } from "./push-to-talk.ts";

function keyboard(running = true) {
  const page = new EventTarget();
  const changes: boolean[] = [];
  bindPushToTalk(page, {
    isTalking: () => (running ? (changes.at(-1) ?? false) : undefined),
    setTalking: (talking) => changes.push(talking),
  });
  /** Returns whether the key went on to the editor. */
  const send = (type: string, timeStamp: number, key = {}) => {
    const event = Object.assign(
      new Event(type, { cancelable: true }),
      { code: "Space", ctrlKey: true, shiftKey: true },
      key,
    );
    return page.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: timeStamp }));
  };
  return { changes, send };
}

it("takes the floor at one tap and gives it up at the next", () => {
  const { changes, send } = keyboard();
  send("keydown", 0);
  send("keyup", 80);
  expect(changes).toEqual([true]);
  send("keydown", 5000);
  send("keyup", 6000);
  expect(changes).toEqual([true, false]);
});

it("holds the floor while held, and types no space if the modifiers are let go first", () => {
  const { changes, send } = keyboard();
  send("keydown", 0);
  expect(send("keydown", 600, { repeat: true, ctrlKey: false, shiftKey: false })).toBe(false);
  expect(changes).toEqual([true]);
  send("keyup", 900, { ctrlKey: false });
  expect(changes).toEqual([true, false]);
});

it("lets go when the window loses the focus mid-press", () => {
  const { changes, send } = keyboard();
  send("keydown", 0);
  send("blur", 50);
  expect(changes).toEqual([true, false]);
});

it("leaves other keys alone, and the shortcut too without push to talk", () => {
  expect(keyboard().send("keydown", 0, { ctrlKey: false })).toBe(true);
  expect(keyboard(false).send("keydown", 0)).toBe(true);
});
