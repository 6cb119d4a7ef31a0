import type { ChatMessage } from "../../../contracts/routes/chat.ts";

const STILL_THINKING = '{"ok":true,"message":"Still thinking. Go on with the conversation."}';

/** Waits for a slow tool only for as long as the user has nothing more to say. */
export class SlowCalls {
  #queued = 0;
  #stopWaiting: (() => void) | undefined;

  turnQueued(): void {
    this.#queued++;
    this.#stopWaiting?.();
  }

  turnTaken(): void {
    this.#queued = Math.max(0, this.#queued - 1);
  }

  /** The call's answer. If a newer turn cut the wait short, its content is filled in later, and `onLate` is told. */
  async answer(
    callId: string,
    result: Promise<string>,
    onLate: () => void,
  ): Promise<{ readonly message: ChatMessage; readonly isLate: boolean }> {
    const newerTurn = new Promise<undefined>((resolve) => {
      this.#stopWaiting = () => resolve(undefined);
      if (this.#queued > 0) resolve(undefined);
    });
    const content = await Promise.race([result, newerTurn]);
    const message: ChatMessage = { role: "tool", callId, content: content ?? STILL_THINKING };
    if (content === undefined) {
      void result.then((late) => {
        message.content = late;
        onLate();
      });
    }
    return { message, isLate: content === undefined };
  }
}
