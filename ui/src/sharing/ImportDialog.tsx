import { type SubmitEvent, useCallback, useState } from "react";
import { closeDialog, openChat } from "../app/navigation";
import { startingModel } from "../bots/draft";
import { ModelField } from "../bots/ModelField";
import { Dialog } from "../design/Dialog";
import { FailureNote } from "../design/FailureNote";
import { FormFooter } from "../design/FormFooter";
import { SelectField, TextField } from "../design/fields";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useLoaded } from "../engine/useLoaded";
import { useWords } from "../i18n/useWords";
import type { ModelChoice, TemplatePreview } from "../protocol";
import { TemplateContents } from "./TemplateContents";
import { TemplatePicker } from "./TemplatePicker";
import { templateText } from "./templateText";
import "./sharing.css";

/** The text is read once, so that what is imported is what was shown. */
async function read(file: File) {
  const text = await templateText(file);
  return { text, preview: await call("preview-template", { text }) };
}

/** `start` is the provider and model to offer, since a template names neither. */
export function ImportDialog({ file, start }: { file: File; start: ModelChoice }) {
  const t = useWords();
  const { value, failure } = useLoaded(useCallback(() => read(file), [file]));
  return (
    <Dialog title={t("import-template")} className="import-template" onClose={closeDialog}>
      {value ? (
        <Offer {...value} start={start} />
      ) : (
        <div className="dialog-body fields">
          {failure ? <FailureNote failure={failure} /> : <p className="hint">{t("loading")}</p>}
          <div className="button-row">
            <TemplatePicker />
            <button type="button" className="button" onClick={closeDialog}>
              {t("cancel")}
            </button>
          </div>
        </div>
      )}
    </Dialog>
  );
}

interface OfferProps {
  text: string;
  preview: TemplatePreview;
  start: ModelChoice;
}

function Offer({ text, preview, start }: OfferProps) {
  const t = useWords();
  const providers = useEngine((state) => state.providers);
  const [name, setName] = useState(preview.imported_as);
  const [{ provider, model }, setChoice] = useState(start);
  const { run, busy, failure } = useAction();

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    void run(async () => {
      const chosen = { name: name.trim(), provider, model: model.trim() };
      const { id } = await call("import-template", { text, ...chosen });
      closeDialog();
      openChat(id);
    });
  }

  return (
    <form onSubmit={onSubmit}>
      <div className="dialog-body fields">
        <TemplateContents preview={preview} />
        <h3 className="template-heading">{t("template-your-bot")}</h3>
        <div className="field-row">
          <TextField label={t("name")} required value={name} onChange={setName} />
          <SelectField
            label={t("provider")}
            options={providers.map(({ id, name }) => [id, name])}
            value={provider}
            onChange={(provider) =>
              setChoice({ provider, model: startingModel(useEngine.getState(), provider) })
            }
          />
        </div>
        <ModelField
          label={t("model")}
          provider={provider}
          value={model}
          onChange={(model) => setChoice({ provider, model })}
        />
      </div>
      <FormFooter failure={failure} busy={busy} onCancel={closeDialog}>
        {t("import")}
      </FormFooter>
    </form>
  );
}
