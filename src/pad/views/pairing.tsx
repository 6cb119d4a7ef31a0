import { type ReactNode, useEffect, useState } from "react";
import type { ApiClient } from "../../contracts/api-client.ts";
import { systemClock } from "../../contracts/clock.ts";
import { type Outcome, refuse, settle, succeed } from "../../contracts/errors.ts";
import { createPairingCode } from "../../contracts/routes/auth.ts";
import type { RouteReply } from "../../contracts/routes/route.ts";
import { Banner } from "../../panel/parts/banner.tsx";
import { Button } from "../../panel/parts/button.tsx";
import { Message } from "../../panel/parts/message.tsx";

const EXPIRED = refuse("code_expired", "That code has expired. Ask for a new one.");

export function Pairing({ api }: { readonly api: ApiClient }): ReactNode {
  const [pairing, setPairing] = useState<Outcome<RouteReply<typeof createPairingCode>>>();
  useEffect(() => {
    if (!pairing?.ok) return;
    return systemClock.after(pairing.value.expiresInSeconds * 1000, () => setPairing(EXPIRED));
  }, [pairing]);

  async function ask(): Promise<void> {
    setPairing(await settle(async () => succeed(await api.call(createPairingCode, {}))));
  }

  return (
    <section className="pad-pairing" aria-label="Browser extension">
      <h4>Browser extension</h4>
      <p className="hint">To use the Duck on Google Docs or HTML Docs, type a code from here into the extension.</p>
      <div role="status">
        {pairing?.ok && (
          <>
            <code>{pairing.value.code}</code>
            <p className="hint">It works once, for {Math.round(pairing.value.expiresInSeconds / 60)} minutes.</p>
          </>
        )}
      </div>
      {pairing && !pairing.ok && (
        <Banner tone="warning">
          <Message text={pairing.message} />
        </Banner>
      )}
      <Button onPress={ask}>{pairing ? "Show a new pairing code" : "Show a pairing code"}</Button>
    </section>
  );
}
