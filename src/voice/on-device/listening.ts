import { toProblem } from "../../contracts/errors.ts";
import { type Conversation, wantsAudio } from "../../session/voice.ts";
import type { Dialogue } from "./dialogue.ts";
import type { AudioSink, Ears } from "./ears.ts";
import { Hearing } from "./hearing/hearing.ts";
import { silenceThatEndsTurn } from "./turn-taking.ts";

interface ListeningOptions {
  readonly conversation: Conversation;
  readonly dialogue: Dialogue;
  readonly ears: Ears;
  readonly endOfTurnMs: number;
}

export interface Listening {
  /** Resolves once sound flows, or once the session has been told why it cannot. */
  readonly opened: Promise<void>;
  hears(): boolean;
  /** Closes the ears at once, and resolves when all that they took in has been acted on. */
  finish(): Promise<void>;
}

const FALLING_BEHIND = {
  code: "speech_behind",
  message: "Speech recognition is minutes behind, so new speech is not being heard. Let it catch up, or type.",
};

/** The user's side of the talk: joins the ears to the session's turns and controls. */
export function listen(
  { conversation, dialogue, ears, endOfTurnMs }: ListeningOptions,
  signal: AbortSignal,
): Listening {
  const failed = new AbortController();
  const closed = new AbortController();
  const working = AbortSignal.any([signal, failed.signal]);
  const capturing = AbortSignal.any([working, closed.signal]);
  const stopped = new Promise<void>((resolve) => working.addEventListener("abort", () => resolve(), { once: true }));

  function onFailure(error: unknown): void {
    if (working.aborted) return;
    failed.abort(error);
    conversation.loading(undefined);
    conversation.deafened(toProblem(error));
  }

  function onProgress(progress: number): void {
    if (!working.aborted) conversation.loading(progress < 1 ? progress : undefined);
  }

  onProgress(0);
  const hearing = new Hearing(
    {
      models: ears.load({ onProgress, onFailure }, working),
      live: ears.live,
      endOfTurnMs: () => silenceThatEndsTurn(conversation.controls(), endOfTurnMs),
      onVoice: (couldBeEcho) => dialogue.mouth.noticeVoice(couldBeEcho),
      onUserWords: () => dialogue.mouth.hush(),
      onOverflow: () => conversation.notice(FALLING_BEHIND),
      onFailure,
      beginTurn() {
        const turn = conversation.beginTurn("speech");
        dialogue.turnOpened();
        return {
          stopped: () => turn.stopped(),
          draft: (text) => conversation.hearing(text),
          heard(text) {
            conversation.hearing("");
            turn.heard(text);
            dialogue.turnClosed(turn, text);
          },
        };
      },
    },
    working,
  );

  const sink: AudioSink = {
    async hear(samples) {
      if (capturing.aborted || !wantsAudio(conversation.controls())) return;
      await hearing.hear(samples, dialogue.mouth.inTheAir);
      // A recording can wait, so each of its turns is followed by its own effects.
      if (!ears.live) await dialogue.settled();
    },
    async end() {
      await Promise.race([hearing.endTurn(), stopped]);
      await dialogue.settled();
    },
  };

  ears.setEnabled?.(wantsAudio(conversation.controls()));
  conversation.onControls((now, before) => {
    ears.setEnabled?.(wantsAudio(now));
    if (wantsAudio(before) && !wantsAudio(now)) void hearing.endTurn();
    if (before.offRecord && !now.offRecord) hearing.backOnRecord();
  }, capturing);

  let flowing = false;
  async function open(): Promise<void> {
    try {
      await ears.open(sink, capturing);
      flowing = true;
    } catch (error) {
      if (!closed.signal.aborted) onFailure(error);
    }
  }

  return {
    opened: open(),
    hears: () => flowing && !capturing.aborted,
    finish() {
      closed.abort();
      return sink.end();
    },
  };
}
