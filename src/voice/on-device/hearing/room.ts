import { FRAME_MS } from "../ears.ts";
import { isDeliberate } from "./deliberate.ts";
import { withoutEcho } from "./echo.ts";
import { type Frame, isVoiced } from "./segmenter.ts";

/** A room garbles an echo into a few words that resemble nothing, so a voice heard only under the Duck's needs more. */
const WORDS_OVER_THE_DUCK = 5;
/** The Duck has talked this long with nothing picked up, as on headphones. It allows for a voice that is slow to start. */
const UNHEARD_MS = 2_500;

/** Learns whether the microphone hears the Duck, and so tells the user's words from their echo. */
export class Room {
  #unheardMs = 0;
  #mayEcho = true;

  notice(frame: Frame): void {
    this.#unheardMs = frame.overheard && !isVoiced(frame) ? this.#unheardMs + FRAME_MS : 0;
    if (this.#unheardMs >= UNHEARD_MS) this.#mayEcho = false;
  }

  /** The user's part of `text`, which was made out from `frames`. */
  usersWords(text: string, frames: readonly Frame[]): string {
    const words = withoutEcho(text, overheardIn(frames));
    if (words !== text) this.#mayEcho = true;
    const onlyUnderDuck = frames.filter(isVoiced).every((frame) => frame.overheard);
    const doubtful = this.#mayEcho && onlyUnderDuck && words.split(" ").length < WORDS_OVER_THE_DUCK;
    return doubtful && !isDeliberate(words) ? "" : words;
  }
}

/** What the Duck was saying while a voice sounded in these frames, or "". */
export function overheardIn(frames: readonly Frame[]): string {
  return [...new Set(frames.filter(isVoiced).map((frame) => frame.overheard))].join(" ").trim();
}
