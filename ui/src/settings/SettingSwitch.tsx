import { FailureNote } from "../design/FailureNote";
import { Switch } from "../design/fields";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import { saveSettings } from "./save";

interface Props {
  name: "local_execution" | "direct_mode" | "auto_review" | "notifications" | "auto_update";
  label: string;
  hint: string;
  /** What an administrator has pinned it to. */
  lock?: boolean | null;
}

export function SettingSwitch({ name, label, hint, lock = null }: Props) {
  const t = useWords();
  const value = useEngine((state) => state.settings[name]);
  const { run, failure } = useAction();
  return (
    <>
      <Switch
        label={label}
        hint={lock === null ? hint : t("locked")}
        disabled={lock !== null}
        value={lock ?? value}
        onChange={(on) => run(() => saveSettings({ [name]: on }))}
      />
      <FailureNote failure={failure} />
    </>
  );
}
