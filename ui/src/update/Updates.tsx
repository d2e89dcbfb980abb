import { FailureNote } from "../design/FailureNote";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useFormats, useWords } from "../i18n/useWords";
import type { Build } from "../protocol";
import { SettingSwitch } from "../settings/SettingSwitch";
import { restart } from "./restart";

/** The part of Settings → General. */
export function Updates() {
  const t = useWords();
  const formats = useFormats();
  const build = useEngine((state) => state.build);
  const update = useEngine((state) => state.update);
  const restarting = useEngine((state) => state.restarting);
  const { run, failure } = useAction();
  const facts = ({ version, built_ms }: Build) => ({ version, time: formats.stamp(built_ms) });
  const offer = update ? t("restart-to-update") : t("restart-app");

  return (
    <div className="setting-group">
      <SettingSwitch name="auto_update" label={t("auto-update")} hint={t("auto-update-hint")} />
      <div className="setting">
        <div>{t("version")}</div>
        <span className="setting-value">{build && t("version-built", facts(build))}</span>
      </div>
      <div className="setting">
        <span>
          {update ? t("update-ready", facts(update)) : t("restart-title")}
          <span className="hint">{t("restart-hint")}</span>
        </span>
        <button
          type="button"
          className={update ? "button primary" : "button"}
          aria-disabled={restarting}
          onClick={() => restarting || run(restart)}
        >
          {restarting ? t("restarting") : offer}
        </button>
      </div>
      <FailureNote failure={failure} />
    </div>
  );
}
