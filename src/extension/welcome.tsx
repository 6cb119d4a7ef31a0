import type { ReactNode } from "react";
import { useStore } from "zustand";
import { closeInput, openInput } from "../browser/audio/devices.ts";
import type { ReadableStore } from "../browser/settings.ts";
import { Duck } from "../panel/duck/duck.tsx";
import { Icon } from "../panel/parts/icon.tsx";
import { Action } from "./action.tsx";
import type { Connection } from "./api/connection.ts";
import { AddressForm, ServerStanding } from "./api/server-forms.tsx";

interface WelcomeProps {
  readonly connection: Connection;
  readonly microphone: ReadableStore<PermissionState>;
}

/** The first run. It is a tab because a side panel cannot ask for the microphone. */
export function Welcome({ connection, microphone }: WelcomeProps): ReactNode {
  const permission = useStore(microphone);
  const state = useStore(connection.store);
  const connected = state.status === "ready";
  return (
    <main className="welcome">
      <header>
        <Duck pose={connected && permission === "granted" ? "pleased" : "idle"} size={132} />
        <h1>Welcome to Rubber Duck</h1>
        <p>Think aloud beside a document. Notes land in it, and edits wait until you apply them.</p>
      </header>
      <Privacy retentionDays={connected ? state.config.retentionDays : undefined} />
      <ol>
        <Step title="Allow the microphone" done={permission === "granted"}>
          <MicrophoneStep permission={permission} />
        </Step>
        <Step title="Connect to your server" done={connected}>
          <ServerStanding connection={connection} />
          <AddressForm connection={connection} />
        </Step>
        <Step title="Open a document" done={false}>
          <p>
            Open a document in Google Docs or HTML Docs, click the duck in the toolbar and press Start. If you see no
            duck, pin it from the toolbar's Extensions menu.
          </p>
        </Step>
      </ol>
    </main>
  );
}

function Privacy({ retentionDays }: { readonly retentionDays: number | undefined }): ReactNode {
  return (
    <section className="privacy">
      <h2>What is recorded, and where it goes</h2>
      <dl>
        <dt>Your voice</dt>
        <dd>
          Heard only while the panel shows the microphone live, and never stored by Rubber Duck. An on-device voice
          keeps it on this computer. The OpenAI voice sends it to OpenAI.
        </dd>
        <dt>Your document</dt>
        <dd>
          Read by this browser, straight from its site. Its text goes to a model only with a voice that has one. Your
          access to it never goes to the server.
        </dd>
        <dt>The session</dt>
        <dd>
          The transcript, notes, proposals and passages looked up are kept on your server{" "}
          {retentionDays ? `for ${retentionDays} days` : "until you delete them"}. You can turn that off in Settings.
          There is no telemetry.
        </dd>
      </dl>
    </section>
  );
}

function Step({ title, done, children }: { title: string; done: boolean; children: ReactNode }): ReactNode {
  return (
    <li className="stack" data-done={done}>
      <h2>{title}</h2>
      {done && <Icon name="check" size={18} />}
      {children}
    </li>
  );
}

function MicrophoneStep({ permission }: { readonly permission: PermissionState }): ReactNode {
  if (permission === "granted")
    return <p role="status">The microphone is allowed. It stays off until you press Start.</p>;
  if (permission === "denied") {
    const url = `chrome://settings/content/siteDetails?site=${encodeURIComponent(location.origin)}`;
    return (
      <>
        <p role="status">The microphone is blocked for Rubber Duck. In its site settings, set Microphone to Allow.</p>
        <Action label="Open site settings" run={() => chrome.tabs.create({ url })} />
      </>
    );
  }
  const ask = async (): Promise<void> => closeInput(await openInput(undefined, new AbortController().signal));
  return (
    <>
      <p>
        When the browser asks, choose <strong>Allow while visiting the site</strong>. “Allow this time” ends when this
        tab closes. If you would rather type, skip this step.
      </p>
      <Action primary label="Allow microphone" run={ask} />
    </>
  );
}
