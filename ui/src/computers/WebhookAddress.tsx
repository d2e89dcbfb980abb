import { type SubmitEvent, useState } from "react";
import { FailureNote } from "../design/FailureNote";
import { Input } from "../design/fields";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import { Section } from "../settings/Section";
import { saveSettings } from "../settings/save";

export function WebhookAddress() {
  const t = useWords();
  const saved = useEngine((state) => state.settings.webhook_address);
  const [typed, setTyped] = useState<string | null>(null);
  const { run, failure } = useAction();
  const webhook_address = typed === null ? saved : typed.trim() || null;

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    void run(() => saveSettings({ webhook_address }).then(() => setTyped(null)));
  }

  return (
    <Section title={t("webhook-address")} hint={t("webhook-address-hint")}>
      <div className="setting-group entries">
        <form className="input-with-button" onSubmit={onSubmit}>
          <Input
            aria-label={t("webhook-address")}
            placeholder={t("webhook-address-example")}
            value={typed ?? saved ?? ""}
            onChange={setTyped}
          />
          <button type="submit" className="button" disabled={webhook_address === saved}>
            {t("save")}
          </button>
        </form>
        <FailureNote failure={failure} />
      </div>
    </Section>
  );
}
