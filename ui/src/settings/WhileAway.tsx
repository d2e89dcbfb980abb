import { useCallback, useState, useSyncExternalStore } from "react";
import { isInFront, watchFront } from "../app/presence";
import { FailureNote } from "../design/FailureNote";
import { Switch } from "../design/fields";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useLoaded } from "../engine/useLoaded";
import { useWords } from "../i18n/useWords";
import { SettingSwitch } from "./SettingSwitch";

const getStartAtLogin = () => call("get-start-at-login", {});

export function WhileAway() {
  return (
    <div className="setting-group">
      <Notifications />
      <StartAtLogin />
    </div>
  );
}

function Notifications() {
  const t = useWords();
  const on = useEngine((state) => state.settings.notifications);
  // The person may be back from the system's own settings.
  const inFront = useSyncExternalStore(watchFront, isInFront);
  const { value: blocked } = useLoaded(
    // biome-ignore lint/correctness/useExhaustiveDependencies: see above
    useCallback(async () => (on ? call("check-notifications", {}) : null), [on, inFront]),
  );
  return (
    <>
      <SettingSwitch
        name="notifications"
        label={t("notifications")}
        hint={t("notifications-hint")}
      />
      <FailureNote failure={blocked} />
    </>
  );
}

function StartAtLogin() {
  const t = useWords();
  const loaded = useLoaded(getStartAtLogin);
  const [chosen, setChosen] = useState<boolean>();
  const { run, busy, failure } = useAction();
  return (
    <>
      <Switch
        label={t("login-start")}
        hint={t("login-start-hint")}
        disabled={loaded.value === undefined}
        value={chosen ?? loaded.value ?? false}
        onChange={(on) =>
          busy || run(() => call("set-start-at-login", { on }).then(() => setChosen(on)))
        }
      />
      <FailureNote failure={failure ?? loaded.failure} />
    </>
  );
}
