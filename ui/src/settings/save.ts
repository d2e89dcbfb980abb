import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import type { Settings } from "../protocol";

/** Shown at once, so that a second change builds on the first, and undone if it is refused. */
export async function saveSettings(changes: Partial<Settings>): Promise<void> {
  const { settings } = useEngine.getState();
  const changed = { ...settings, ...changes };
  useEngine.setState({ settings: changed });
  try {
    await call("save-settings", { settings: changed, from: settings });
  } catch (refusal) {
    useEngine.setState({ settings });
    throw refusal;
  }
}
