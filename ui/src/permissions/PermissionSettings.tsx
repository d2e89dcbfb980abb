import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import type { Locks } from "../protocol";
import { SettingSwitch } from "../settings/SettingSwitch";
import { DecisionLog } from "./DecisionLog";
import { Grants } from "./Grants";
import { Rules } from "./Rules";
import "./permissions.css";

export function PermissionSettings({ locks }: { locks: Locks | undefined }) {
  const t = useWords();
  // A request that is answered over this page may add to both lists.
  const open = useEngine((state) => state.requests.map(({ id }) => id).join());
  return (
    <div className="dialog-body sections">
      <div className="setting-group">
        <SettingSwitch
          name="direct_mode"
          label={t("direct-mode")}
          hint={t("direct-mode-hint")}
          lock={locks?.direct_mode}
        />
        <SettingSwitch name="auto_review" label={t("auto-review")} hint={t("auto-review-hint")} />
      </div>
      <Rules />
      <Grants key={`grants ${open}`} />
      <DecisionLog key={`log ${open}`} />
    </div>
  );
}
