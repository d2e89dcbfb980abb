import { saveDrafts } from "../composer/drafts";
import { call } from "../engine/client";
import { catchUp, useEngine } from "../engine/store";

/** After this long, the view admits that the engine is not answering. */
const PATIENCE_MS = 60_000;

export async function restart(): Promise<void> {
  saveDrafts();
  useEngine.setState({ restarting: true });
  try {
    await call("restart", {});
  } catch (error) {
    useEngine.setState({ restarting: false });
    throw error;
  }
}

export function followUpdates(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  useEngine.subscribe(({ build, loads, restarting }, before) => {
    if (loads !== before.loads) void loadUpdate();
    if (restarting !== before.restarting) {
      clearTimeout(timer);
      if (restarting)
        timer = setTimeout(() => useEngine.setState({ restarting: false }), PATIENCE_MS);
    }
    const old = before.build;
    if (old && (old.version !== build?.version || old.built_ms !== build.built_ms))
      void loadNewView();
  });
}

/** If the connection is lost, the next one loads it again. */
async function loadUpdate(): Promise<void> {
  await catchUp(
    () => call("get-update", {}),
    (state, update) => ({ ...state, update }),
  ).catch(() => {});
}

/** This page's files belong to the old engine. */
async function loadNewView(): Promise<void> {
  saveDrafts();
  // Requests are served in order, so the drafts have arrived by the time this is answered.
  await loadUpdate();
  location.reload();
}
