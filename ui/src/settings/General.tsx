import { FailureNote } from "../design/FailureNote";
import { Segmented } from "../design/fields";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { Settings } from "../protocol";
import { Updates } from "../update/Updates";
import { Shortcuts } from "./Shortcuts";
import { saveSettings } from "./save";
import { TimeZone } from "./TimeZone";
import { WhileAway } from "./WhileAway";

export function General() {
  const t = useWords();
  const settings = useEngine((state) => state.settings);
  const { run, failure } = useAction();
  const change = (changes: Partial<Settings>) => run(() => saveSettings(changes));

  return (
    <div className="dialog-body fields general">
      <div className="setting-group">
        <Segmented
          label={t("theme")}
          options={[
            ["light", t("theme-light")],
            ["dark", t("theme-dark")],
            ["system", t("follow-system")],
          ]}
          value={settings.theme}
          onChange={(theme) => change({ theme })}
        />
        <Segmented
          label={t("accent")}
          options={[
            ["bot", t("accent-bot")],
            ["black", t("accent-black")],
          ]}
          value={settings.accent}
          onChange={(accent) => change({ accent })}
        />
        <Segmented
          label={t("language")}
          // Each language is named in itself, for the person who cannot read the current one.
          options={[
            ["en", "English"],
            ["zh-TW", "繁體中文"],
            [null, t("follow-system")],
          ]}
          value={settings.language}
          onChange={(language) => change({ language })}
        />
        <TimeZone value={settings.time_zone} onChange={(time_zone) => change({ time_zone })} />
      </div>
      <FailureNote failure={failure} />
      <WhileAway />
      <Updates />
      <Shortcuts />
    </div>
  );
}
