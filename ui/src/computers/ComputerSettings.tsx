import { CircleCheck } from "lucide-react";
import { FailureNote } from "../design/FailureNote";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import { useLoaded } from "../engine/useLoaded";
import { useWords } from "../i18n/useWords";
import type { Locks } from "../protocol";
import { EditableList } from "../settings/EditableList";
import { Section } from "../settings/Section";
import { SettingSwitch } from "../settings/SettingSwitch";
import { saveSettings } from "../settings/save";
import { Profiles } from "./Profiles";
import { SshComputers } from "./SshComputers";
import { WebhookAddress } from "./WebhookAddress";
import { WebSearch } from "./WebSearch";
import "./computers.css";

const checkSandbox = () => call("check-sandbox", {});

export function ComputerSettings({ locks }: { locks: Locks | undefined }) {
  const t = useWords();
  const allowed = useEngine((state) => state.settings.network_allow);
  return (
    <div className="dialog-body sections">
      <Section title={t("computer-bot")}>
        <Sandbox />
      </Section>
      <Section title={t("computer-host")}>
        <div className="setting-group">
          <SettingSwitch
            name="local_execution"
            label={t("local-execution")}
            hint={t("local-execution-hint")}
            lock={locks?.local_execution}
          />
        </div>
      </Section>
      <SshComputers />
      <Profiles />
      <WebSearch />
      <Section title={t("network-allow")} hint={t("network-allow-hint")}>
        <EditableList
          entries={allowed}
          label={t("network-allow-new")}
          placeholder={t("network-allow-example")}
          textOf={String}
          fromText={String}
          save={(network_allow) => saveSettings({ network_allow })}
        />
      </Section>
      <WebhookAddress />
    </div>
  );
}

function Sandbox() {
  const t = useWords();
  const { value: problem, failure } = useLoaded(checkSandbox);
  return (
    <div className="setting-group">
      <div className="setting">
        <span>
          {t("sandbox")}
          <span className="hint">{problem ? t("sandbox-down-hint") : t("sandbox-hint")}</span>
        </span>
        {problem === undefined && !failure && <span className="spinner" />}
        {problem === null && (
          <span className="all-well">
            <CircleCheck />
            {t("sandbox-works")}
          </span>
        )}
      </div>
      <FailureNote failure={problem ?? failure} />
    </div>
  );
}
