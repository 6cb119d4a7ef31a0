import { OpenAIRealtimeWebRTC } from "@openai/agents-realtime";
import type { Clock } from "../../contracts/clock.ts";
import { DuckError } from "../../contracts/errors.ts";
import { Channel, type ClientEvent } from "./channel.ts";
import { detailOf, outOfQuota, settingsRefused, unreachable } from "./problems.ts";
import type { Connection } from "./scope.ts";
import { onAbort, unlessAborted } from "./waiting.ts";

const CONNECT_TIMEOUT_MS = 15_000;
/** OpenAI's own limit is not published, so this stands even where the channel offers more. */
const MAX_EVENT_BYTES = 65_536;

interface DialOptions {
  readonly url: string;
  readonly secret: string;
  readonly model: string;
  /** The whole `session` object. The SDK would put its own defaults in the place of any missing part. */
  readonly settings: Readonly<Record<string, unknown>>;
  readonly microphone: MediaStream;
  readonly clock: Clock;
  /** Aborting it hangs up. It is aborted from here, with a `DuckError`, when the connection fails. */
  readonly life: AbortController;
}

/** The SDK's transport, less what it sends unasked and its queue of replies. */
class Transport extends OpenAIRealtimeWebRTC {
  // Our settings turn tracing off. The acknowledgement of a second update would pass for one of ours.
  protected override _updateTracingConfig(): void {}

  override sendEvent(event: ClientEvent): void {
    // We ask for one reply at a time. Its queue would hold ours for ever after one `response.done` it cannot parse.
    if (event.type === "response.create") this.connectionState.dataChannel?.send(JSON.stringify(event));
    // It fetches each transcribed turn back, audio and all, for a history that we do not keep.
    else if (event.type !== "conversation.item.retrieve") super.sendEvent(event);
  }
}

/** Resolves once OpenAI has confirmed the settings. No sound is sent before `setAudible(true)`. */
export async function dial({
  url,
  secret,
  model,
  settings,
  microphone,
  clock,
  life,
}: DialOptions): Promise<Connection> {
  const { signal } = life;
  signal.throwIfAborted();
  const fail = (why: string, cause?: unknown): void => life.abort(unreachable(why, cause));

  // A copy, so that the outgoing and the incoming call of a rollover each have their own switch.
  const stream = microphone.clone();
  const tracks = stream.getAudioTracks();
  const setAudible = (audible: boolean): void => {
    for (const track of tracks) track.enabled = audible;
  };
  const speaker = new Audio();
  const goQuiet = (): void => {
    speaker.muted = true;
    for (const track of tracks) track.stop();
  };
  setAudible(false);
  onAbort(signal, goQuiet);

  const transport = new Transport({ baseUrl: url, mediaStream: stream, audioElement: speaker });
  onAbort(signal, () => {
    speaker.srcObject = null;
    transport.close();
  });
  const channel = new Channel((event) => {
    try {
      if (!signal.aborted) transport.sendEvent(event);
    } catch (error) {
      fail("an event could not be sent", error);
    }
  });
  transport.on("*", (event) => channel.receive(event));
  // Whatever it reports here also arrives as an event, a rejection or a closed channel.
  transport.on("error", () => {});

  const cancelTimeout = clock.after(CONNECT_TIMEOUT_MS, () => fail("it did not connect in time"), signal);
  const connected = transport.connect({ apiKey: secret, model, initialSessionConfig: { providerData: settings } });
  try {
    await unlessAborted(Promise.all([connected, confirmation(channel)]), signal);
  } catch (error) {
    life.abort(error instanceof DuckError ? error : notConnected(error));
    throw signal.reason;
  }
  cancelTimeout();

  const { dataChannel, peerConnection } = transport.connectionState;
  transport.on("connection_change", () => fail("the connection was lost"));
  // When only the channel closes, the SDK goes on calling itself connected.
  dataChannel?.addEventListener("close", () => fail("the connection was closed"));
  channel.on("error", ({ error }) => error.code === "session_expired" && fail("it reached its time limit"));
  const maxEventBytes = Math.min(peerConnection?.sctp?.maxMessageSize ?? MAX_EVENT_BYTES, MAX_EVENT_BYTES);
  return { channel, maxEventBytes, setAudible, goQuiet };
}

/** The SDK reports success five seconds after the channel opens, whatever became of the settings. */
function confirmation(channel: Channel): Promise<void> {
  return new Promise((resolve, reject) => {
    channel.on("session.updated", () => resolve());
    channel.on("error", ({ error }) => reject(settingsRefused(error)));
  });
}

function notConnected(error: unknown): DuckError {
  if (error instanceof TypeError) return unreachable("it could not be reached", error);
  const message = error instanceof Error ? error.message : "the connection broke";
  // The SDK passes on the service's words, but not its code.
  return /status 429.*quota/i.test(message) ? outOfQuota() : unreachable(detailOf({ message }), error);
}
