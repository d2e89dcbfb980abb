import { AvatarPicker } from "../avatar/AvatarPicker";
import { SelectField, TextField } from "../design/fields";
import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import { type DraftProps, startingModel } from "./draft";
import { ModelField } from "./ModelField";

/** All that a bot needs before it can answer. */
export function BasicFields({ draft, change }: DraftProps) {
  const t = useWords();
  const providers = useEngine((state) => state.providers);
  return (
    <>
      <AvatarPicker value={draft.avatar} onChange={(avatar) => change({ avatar })} />
      <div className="field-row">
        <TextField
          label={t("name")}
          placeholder={t("bot-name-placeholder")}
          data-autofocus
          value={draft.name}
          onChange={(name) => change({ name })}
        />
        <SelectField
          label={t("provider")}
          options={providers.map(({ id, name }) => [id, name])}
          value={draft.provider}
          onChange={(provider) =>
            change({ provider, model: startingModel(useEngine.getState(), provider) })
          }
        />
      </div>
      <ModelField
        label={t("model")}
        provider={draft.provider}
        value={draft.model}
        onChange={(model) => change({ model })}
      />
    </>
  );
}
