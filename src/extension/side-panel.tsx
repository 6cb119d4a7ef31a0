import { Fragment, type ReactNode } from "react";
import { useStore } from "zustand";
import type { ReadableStore } from "../browser/settings.ts";
import type { Workbench } from "../browser/workbench.ts";
import { Panel } from "../panel/panel.tsx";
import { Banner } from "../panel/parts/banner.tsx";
import type { Connection } from "./api/connection.ts";
import { ServerSettings, ServerStanding } from "./api/server-forms.tsx";
import {
  MicrophoneBanner,
  NoDocument,
  RebuiltBanner,
  ServerBlocker,
  TroubleBanner,
  TroubleBlocker,
} from "./obstacles.tsx";
import type { Site } from "./site.ts";
import type { TabFollower } from "./tab-follower.ts";

interface SidePanelProps {
  readonly workbench: Workbench;
  readonly connection: Connection;
  readonly follower: TabFollower;
  readonly sites: readonly Site[];
  readonly microphone: ReadableStore<PermissionState>;
  readonly rebuilt: ReadableStore<boolean>;
  readonly talkShortcut: string | undefined;
}

export function SidePanel(props: SidePanelProps): ReactNode {
  const { workbench, connection, follower, sites } = props;
  const { status } = useStore(connection.store);
  const { showing, unusable, unreadable } = useStore(follower.store);
  const inSession = useStore(workbench.store, ({ session }) => session !== undefined);
  const typingOnly = useStore(workbench.store, (state) => state.session !== undefined && state.typingOnly);
  const microphone = useStore(props.microphone);
  const rebuilt = useStore(props.rebuilt);

  function findBlocker(): ReactNode {
    if (status !== "ready") return <ServerBlocker connection={connection} status={status} />;
    const trouble = showing === "document" ? unreadable : unusable;
    if (trouble) return <TroubleBlocker trouble={trouble} retry={follower.retry} />;
    return showing === "other" ? <NoDocument sites={sites} /> : undefined;
  }

  const blocker = findBlocker();
  const reload = (): Promise<void> => workbench.dispose().then(() => chrome.runtime.reload());
  const banners = (
    <>
      {rebuilt && <RebuiltBanner reload={reload} />}
      {inSession && (status === "unpaired" || status === "signed_out") && (
        <Banner tone="warning">
          <div className="stack">
            <ServerStanding connection={connection} />
          </div>
        </Banner>
      )}
      {inSession && unreadable && <TroubleBanner trouble={unreadable} retry={follower.retry} />}
      {microphone !== "granted" && !typingOnly && (inSession || !blocker) && <MicrophoneBanner />}
    </>
  );
  const settings = (
    <>
      {sites.map((site) => (
        <Fragment key={site.name}>{site.settings}</Fragment>
      ))}
      <ServerSettings connection={connection} />
    </>
  );
  return (
    <main className="side-panel">
      <h1 className="visually-hidden">Rubber Duck</h1>
      <Panel
        workbench={workbench}
        blocker={blocker}
        banner={banners}
        settings={settings}
        talkShortcut={props.talkShortcut}
      />
    </main>
  );
}
