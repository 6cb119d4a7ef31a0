import type { Conversation, Voice, VoiceStatus } from "../../session/voice.ts";
import { Dialogue } from "./dialogue.ts";
import type { Ears } from "./ears.ts";
import { type Listening, listen } from "./listening.ts";
import type { Mind } from "./minds/mind.ts";
import type { Speaker } from "./mouth.ts";
import { DEFAULT_END_OF_TURN_MS } from "./turn-taking.ts";

export interface OnDeviceOptions {
  readonly mind: Mind;
  /** Without ears, turns are only typed. */
  readonly ears?: Ears;
  /** Without a speaker, replies are only shown. */
  readonly speaker?: Speaker;
  /** The silence that ends a turn. */
  readonly endOfTurnMs?: number;
}

interface Run {
  readonly conversation: Conversation;
  readonly signal: AbortSignal;
  readonly dialogue: Dialogue;
  readonly listening?: Listening | undefined;
  /** Present on a run that the voice began itself, for typing alone. */
  readonly lifetime?: AbortController;
}

export function createOnDeviceVoice(options: OnDeviceOptions): Voice {
  const { mind, ears, speaker, endOfTurnMs = DEFAULT_END_OF_TURN_MS } = options;
  let run: Run | undefined;

  /** A failed microphone or model stops the voice, but typing needs neither. */
  function typingOnly(conversation: Conversation): Run {
    const lifetime = new AbortController();
    const { signal } = lifetime;
    return { conversation, signal, lifetime, dialogue: new Dialogue({ conversation, mind }, signal) };
  }

  return {
    kind: mind.kind,
    ...(mind.thinker && { thinker: mind.thinker }),

    async start(conversation, signal) {
      signal.throwIfAborted();
      run?.lifetime?.abort();
      // Until the microphone is open, a typed turn must not make the panel say that the Duck is listening.
      let open = !ears;
      let status: VoiceStatus = "listening";
      const onStatus = (next: VoiceStatus): void => {
        status = next;
        if (open && !signal.aborted) conversation.status(status);
      };
      const dialogue = new Dialogue({ conversation, mind, speaker, hearsPauses: !!ears?.live, onStatus }, signal);
      const listening = ears && listen({ conversation, dialogue, ears, endOfTurnMs }, signal);
      run = { conversation, signal, dialogue, listening };
      await listening?.opened;
      open = true;
      onStatus(status);
    },

    async respond(turn, text) {
      if (run?.signal.aborted) run = typingOnly(run.conversation);
      await run?.dialogue.respond(turn, text);
    },

    async finish() {
      if (!run) return;
      const { dialogue, listening, lifetime } = run;
      dialogue.fallSilent();
      await listening?.finish();
      await dialogue.settled();
      lifetime?.abort();
    },
  };
}
