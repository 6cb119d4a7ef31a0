import { findChromium } from "../../scripts/chromium.mjs";

interface BrowserOptions {
  /** A WAV file for the fake microphone to play once. Without one it beeps. */
  microphone?: string;
  /** Host names to send to loopback fakes, each with its port. */
  hosts?: Record<string, number>;
}

/** Launch options under which Chromium can reach nothing but loopback. */
export function chromiumOptions({ microphone, hosts = {} }: BrowserOptions = {}) {
  const mapped = Object.entries(hosts).map(([host, port]) => `MAP ${host} 127.0.0.1:${port},`);
  return {
    executablePath: findChromium(),
    args: [
      "--no-proxy-server",
      "--disable-quic",
      `--host-resolver-rules=${mapped.join("")}MAP * ~NOTFOUND,EXCLUDE 127.0.0.1,EXCLUDE localhost`,
      "--use-fake-device-for-media-stream",
      "--allow-loopback-in-peer-connection",
      ...(microphone ? [`--use-file-for-fake-audio-capture=${microphone}%noloop`] : []),
      ...(mapped.length > 0 ? ["--ignore-certificate-errors"] : []),
    ],
  };
}
