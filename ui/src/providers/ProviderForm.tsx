import { CircleCheck } from "lucide-react";
import { type SubmitEvent, useState } from "react";
import { ConfirmRemoval } from "../design/ConfirmRemoval";
import { FailureNote } from "../design/FailureNote";
import { Fold, NumberField, TextField } from "../design/fields";
import { call } from "../engine/client";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { Provider, ProviderKind } from "../protocol";
import { ConnectionFields } from "./ConnectionFields";
import { useProviderDraft } from "./useProviderDraft";

interface Props {
  kind: ProviderKind;
  provider: Provider | null;
  onSaved(provider: Provider): void;
  onRemoved(): void;
}

export function ProviderForm({ kind, provider, onSaved, onRemoved }: Props) {
  const t = useWords();
  const draft = useProviderDraft(kind, provider);
  const { saved, unsaved, fields, change } = draft;
  const { run, busy, failure } = useAction();
  const [success, setSuccess] = useState<string | null>(null);
  const [removing, setRemoving] = useState(false);

  /** Only a saved provider can be tested, since its key never leaves the engine. */
  function submit(test: boolean) {
    setSuccess(null);
    void run(async () => {
      const current = unsaved || !saved ? await draft.save() : saved;
      onSaved(current);
      const models = test && (await call("list-models", { provider: current.id }));
      setSuccess(models ? t("test-passed", { count: models.length }) : t("saved"));
    });
  }

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    submit(false);
  }

  return (
    <>
      <form className="provider-form" onSubmit={onSubmit}>
        <div className="dialog-body fields">
          <h3>{t(`kind-${kind}`)}</h3>
          <TextField label={t("name")} value={fields.name} onChange={(name) => change({ name })} />
          <ConnectionFields draft={draft} />
          <Fold label={t("advanced")}>
            <NumberField
              label={t("stall-seconds")}
              hint={t("stall-seconds-hint")}
              placeholder={t("automatic")}
              value={fields.stallSeconds}
              onChange={(stallSeconds) => change({ stallSeconds })}
            />
          </Fold>
        </div>
        <div className="dialog-footer">
          <FailureNote failure={failure} />
          {success && !unsaved && (
            <p className="note success" role="status">
              <CircleCheck />
              {success}
            </p>
          )}
          <div className="button-row">
            {saved && (
              <button
                type="button"
                className="button quiet danger leading"
                onClick={() => setRemoving(true)}
              >
                {t("remove")}
              </button>
            )}
            {busy && <span className="spinner" />}
            <button
              type="button"
              className="button"
              disabled={busy}
              onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && submit(true)}
            >
              {unsaved ? t("save-and-test") : t("test")}
            </button>
            <button type="submit" className="button primary" disabled={busy || !unsaved}>
              {t("save")}
            </button>
          </div>
        </div>
      </form>
      {removing && saved && (
        <ConfirmRemoval
          name={saved.name}
          remove={() => call("remove-provider", { provider: saved.id }).then(onRemoved)}
          onClose={() => setRemoving(false)}
        >
          <p>{t("remove-provider-effect")}</p>
        </ConfirmRemoval>
      )}
    </>
  );
}
