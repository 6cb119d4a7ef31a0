import { DuckError } from "../../contracts/errors.ts";

export interface InputDevice {
  readonly id: string;
  readonly label: string;
}

// "all" cancels the system's speech too, where the browser can. One that does not know it reads it as `true`.
const PROCESSING = { echoCancellation: "all", noiseSuppression: true, autoGainControl: true, channelCount: 1 };

/** Browsers name their devices only once the microphone has been allowed. */
export async function listInputs(): Promise<InputDevice[]> {
  const devices = (await navigator.mediaDevices?.enumerateDevices().catch(() => [])) ?? [];
  return devices
    .filter(({ kind, deviceId }) => kind === "audioinput" && !["", "default", "communications"].includes(deviceId))
    .map(({ deviceId, label }, index) => ({ id: deviceId, label: label || `Microphone ${index + 1}` }));
}

/** Opens the given device, or the system's default if that one is gone or busy. Throws `DuckError`. */
export async function openInput(deviceId: string | undefined, signal: AbortSignal): Promise<MediaStream> {
  if (!navigator.mediaDevices) {
    throw new DuckError("microphone_unsupported", "This page may not use a microphone. Open it at 127.0.0.1, or type.");
  }
  try {
    const device = deviceId === undefined ? {} : { deviceId: { exact: deviceId } };
    return await navigator.mediaDevices.getUserMedia({ audio: { ...PROCESSING, ...device } });
  } catch (error) {
    const failure = explain(error);
    if (deviceId === undefined || failure.code === "microphone_blocked" || signal.aborted) throw failure;
    return openInput(undefined, signal);
  }
}

export function closeInput(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}

function explain(cause: unknown): DuckError {
  const failure = (code: string, message: string): DuckError => new DuckError(code, message, { cause });
  switch (cause instanceof Error ? cause.name : "") {
    case "NotAllowedError":
    case "SecurityError":
      return failure(
        "microphone_blocked",
        "The microphone is blocked. Allow it in the browser's site settings and in the system's privacy settings, then try again.",
      );
    case "NotFoundError":
    case "OverconstrainedError":
      return failure("microphone_missing", "No microphone is connected. Plug one in to be heard.");
    default:
      return failure(
        "microphone_busy",
        "The microphone could not be opened. Close any other program that is using it, or pick another, then try again.",
      );
  }
}
