// First, so that each feature's styles come after the shared ones.
import "./design/index.css";
import { createRoot } from "react-dom/client";
import { App } from "./app/App";
import { followAppearance } from "./app/appearance";
import { listenForCommands } from "./app/commands";
import { reportFocus } from "./app/presence";
import { FaultBoundary } from "./app/Standby";
import { keepDropsFromNavigating } from "./composer/DropZone";
import { keepDrafts } from "./composer/drafts";
import { stayConnected } from "./engine/client";
import { watchTyping } from "./requests/typing";
import { followUpdates } from "./update/restart";

followAppearance();
listenForCommands();
keepDrafts();
keepDropsFromNavigating();
watchTyping();
reportFocus();
followUpdates();
void stayConnected();

const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <FaultBoundary>
      <App />
    </FaultBoundary>,
  );
}
