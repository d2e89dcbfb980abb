import { useState } from "react";
import { closeDialog } from "../app/navigation";
import { Dialog } from "../design/Dialog";
import { useWords } from "../i18n/useWords";
import { ProviderSettings } from "../providers/ProviderSettings";
import { UsageSettings } from "../usage/UsageSettings";
import { General } from "./General";
import "./settings.css";

export function SettingsDialog() {
  const t = useWords();
  const pages = [
    { title: t("general"), page: <General /> },
    { title: t("providers"), page: <ProviderSettings /> },
    { title: t("usage"), page: <UsageSettings /> },
  ];
  const [shown, setShown] = useState(0);
  return (
    <Dialog title={t("settings")} className="settings" onClose={closeDialog}>
      <div className="tabs">
        {pages.map(({ title }, index) => (
          <button
            key={title}
            type="button"
            aria-current={index === shown}
            onClick={() => setShown(index)}
          >
            {title}
          </button>
        ))}
      </div>
      {pages[shown]?.page}
    </Dialog>
  );
}
