import "../panel/theme.css";
import "./extension.css";
import "./welcome.css";
import { createRoot } from "react-dom/client";
import { chosenAddress, connect } from "./api/connect.ts";
import { watchMicrophonePermission } from "./microphone-permission.ts";
import { Welcome } from "./welcome.tsx";

chosenAddress.onChange(() => location.reload());
const [{ connection }, microphone] = await Promise.all([connect(), watchMicrophonePermission()]);
createRoot(document.body.appendChild(document.createElement("div"))).render(
  <Welcome connection={connection} microphone={microphone} />,
);
