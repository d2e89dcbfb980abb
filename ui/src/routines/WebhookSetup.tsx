import { CircleCheck, TriangleAlert } from "lucide-react";
import { type SubmitEvent, useState } from "react";
import { CopyButton } from "../design/CopyButton";
import { FailureNote } from "../design/FailureNote";
import { Field, Input } from "../design/fields";
import { call } from "../engine/client";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { Routine, WebhookSource } from "../protocol";
import { Section } from "../settings/Section";

/** What the sender needs: the address, and a secret that both sides know. */
export function WebhookSetup({ routine, source }: { routine: Routine; source: WebhookSource }) {
  const t = useWords();
  const [typed, setTyped] = useState("");
  const [saved, setSaved] = useState<{ made: string | null } | null>(null);
  const { run, busy, failure } = useAction();
  const missing = routine.problem?.code === "no-webhook-secret";
  // The other two senders make their own.
  const generates = (source === "github" || source === "bearer") && !typed.trim();

  function save(secret: string | null) {
    if (busy) return;
    void run(async () => {
      setSaved({ made: await call("set-webhook-secret", { routine: routine.id, secret }) });
      setTyped("");
    });
  }

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    save(typed.trim() || null);
  }

  return (
    <Section title={t("start-webhook")}>
      <form className="setting-group fields webhook" onSubmit={onSubmit}>
        {missing && (
          <p className="note warning">
            <TriangleAlert />
            {t("secret-missing")}
          </p>
        )}
        {routine.webhook_url && (
          <fieldset className="field">
            <legend>{t("webhook-url")}</legend>
            <Copyable text={routine.webhook_url} />
          </fieldset>
        )}
        <Field label={t("webhook-secret")} hint={t("webhook-secret-hint", { source })}>
          {(control) => (
            <div className="input-with-button">
              <Input
                {...control}
                type="password"
                placeholder={missing ? t("secret-placeholder") : t("secret-replace")}
                value={typed}
                onChange={setTyped}
                // Enter in the empty box must not replace a secret that is in use.
                onKeyDown={(event) =>
                  event.key === "Enter" && !typed.trim() && event.preventDefault()
                }
              />
              <button type="submit" className="button" disabled={!generates && !typed.trim()}>
                {!generates ? t("save") : missing ? t("generate-secret") : t("generate-another")}
              </button>
            </div>
          )}
        </Field>
        <FailureNote failure={failure} />
        {saved && (
          <div key={saved.made} ref={bringIntoView} className="note success" role="status">
            <CircleCheck />
            <div>
              <p>{saved.made === null ? t("saved") : t("secret-made")}</p>
              {saved.made !== null && <Copyable text={saved.made} />}
            </div>
          </div>
        )}
      </form>
    </Section>
  );
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

function Copyable({ text }: { text: string }) {
  return (
    <div className="copyable">
      <code>{text}</code>
      <CopyButton text={text} />
    </div>
  );
}
