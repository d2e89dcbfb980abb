import { useId } from "react";
import { Select, Switch } from "../design/fields";
import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import type { DraftProps } from "./draft";

/** Where a bot works, and how far it reaches. */
export function ComputerFields({ draft, change }: DraftProps) {
  const t = useWords();
  const id = useId();
  const computers = useEngine((state) => state.computers);
  return (
    <div className="setting-group">
      <Switch
        label={t("computer-tools")}
        hint={t("computer-tools-hint")}
        value={draft.computerTools}
        onChange={(computerTools) => change({ computerTools })}
      />
      <div className="setting">
        <label htmlFor={id}>{t("default-computer")}</label>
        <Select<string | null>
          id={id}
          options={[
            [null, t("computer-bot")],
            ["host", t("computer-host")],
            ...computers.map(({ name }) => [name, name] as const),
          ]}
          value={draft.defaultComputer}
          onChange={(defaultComputer) => change({ defaultComputer })}
        />
      </div>
      <Switch
        label={t("network")}
        hint={t("network-hint")}
        value={draft.network}
        onChange={(network) => change({ network })}
      />
    </div>
  );
}
