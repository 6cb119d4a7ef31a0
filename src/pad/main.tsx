import { createRoot } from "react-dom/client";
import "../panel/theme.css";
import { isOpen } from "../browser/workbench-state.ts";
import { systemClock as clock } from "../contracts/clock.ts";
import { createDesk } from "./desk.ts";
import { followAddress } from "./navigation.ts";
import { bindPushToTalk } from "./push-to-talk.ts";
import { createAccount } from "./sign-in.ts";
import { padStorage } from "./storage.ts";
import { Pad } from "./views/pad.tsx";

const storage = padStorage();
const account = createAccount({ baseUrl: location.origin, fetch: (url, init) => fetch(url, init), clock, storage });
const desk = createDesk(account.api, clock, storage);
const navigation = followAddress(account, desk, storage);

bindPushToTalk(window, {
  isTalking() {
    const { session } = desk.workbench.store.getState();
    const controls = isOpen(session) ? session.store.getState().controls : undefined;
    return controls?.turnTaking === "push_to_talk" ? controls.talking : undefined;
  },
  setTalking: (talking) => desk.workbench.setTalking(talking),
});

addEventListener("beforeunload", (event) => {
  if (desk.hasUnsavedText()) event.preventDefault();
});
addEventListener("focus", () => void desk.store.getState().folder?.refresh());

const root = document.getElementById("root");
if (root) createRoot(root).render(<Pad api={account.api} desk={desk} navigation={navigation} />);
