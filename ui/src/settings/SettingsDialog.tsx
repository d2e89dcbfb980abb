import { useState } from "react";
import { closeDialog } from "../app/navigation";
import { ComputerSettings } from "../computers/ComputerSettings";
import { ConnectionSettings } from "../connections/ConnectionSettings";
import { Dialog } from "../design/Dialog";
import { Tabs } from "../design/Tabs";
import { useWords } from "../i18n/useWords";
import { PermissionSettings } from "../permissions/PermissionSettings";
import { useLocks } from "../permissions/useLocks";
import { ProviderSettings } from "../providers/ProviderSettings";
import { UsageSettings } from "../usage/UsageSettings";
import { General } from "./General";
import "./settings.css";

export function SettingsDialog() {
  const t = useWords();
  const locks = useLocks();
  const pages = [
    { title: t("general"), page: <General /> },
    { title: t("providers"), page: <ProviderSettings /> },
    { title: t("computers"), page: <ComputerSettings locks={locks} /> },
    { title: t("permissions"), page: <PermissionSettings locks={locks} /> },
    { title: t("usage"), page: <UsageSettings /> },
    { title: t("connections"), page: <ConnectionSettings /> },
  ];
  const [shown, setShown] = useState(0);
  return (
    <Dialog title={t("settings")} className="settings" onClose={closeDialog}>
      <Tabs titles={pages.map(({ title }) => title)} shown={shown} onShow={setShown} />
      {pages[shown]?.page}
    </Dialog>
  );
}
