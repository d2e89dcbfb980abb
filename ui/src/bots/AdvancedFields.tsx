import { Fold, NumberField, SelectField } from "../design/fields";
import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import type { Effort, ProviderId } from "../protocol";
import type { BotDraft, DraftProps } from "./draft";
import { ModelField } from "./ModelField";

type TextKey = {
  [Key in keyof BotDraft]: BotDraft[Key] extends string ? Key : never;
}[keyof BotDraft];

export function AdvancedFields({ draft, change }: DraftProps) {
  const t = useWords();
  const providers = useEngine((state) => state.providers);
  const { fallback } = draft;
  const bind = (key: TextKey) => ({
    value: draft[key],
    onChange: (typed: string) => change({ [key]: typed }),
  });
  // Half a price would count the other half as free.
  const priced = `${draft.inputPrice}${draft.cachedPrice}${draft.outputPrice}` !== "";

  return (
    <Fold label={t("advanced")}>
      <div className="field-row">
        <SelectField<Effort | null>
          label={t("effort")}
          options={[
            [null, t("automatic")],
            ["low", t("effort-low")],
            ["medium", t("effort-medium")],
            ["high", t("effort-high")],
          ]}
          value={draft.effort}
          onChange={(effort) => change({ effort })}
        />
        <NumberField
          label={t("context-tokens")}
          placeholder={t("automatic")}
          {...bind("contextTokens")}
        />
        <NumberField label={t("step-limit")} placeholder="100" {...bind("stepLimit")} />
      </div>
      <SelectField<ProviderId | null>
        label={t("fallback-provider")}
        hint={t("fallback-hint")}
        options={[[null, t("none")], ...providers.map(({ id, name }) => [id, name] as const)]}
        value={fallback?.provider ?? null}
        onChange={(provider) =>
          change({ fallback: provider === null ? null : { provider, model: "" } })
        }
      />
      {fallback && (
        <ModelField
          label={t("fallback-model")}
          provider={fallback.provider}
          value={fallback.model}
          onChange={(model) => change({ fallback: { ...fallback, model } })}
        />
      )}
      <div className="field-row">
        <NumberField
          label={t("daily-tokens")}
          placeholder={t("no-cap")}
          max={Number.MAX_SAFE_INTEGER}
          {...bind("dailyTokens")}
        />
        <NumberField
          label={t("daily-dollars")}
          placeholder={t("no-cap")}
          decimal
          {...bind("dailyDollars")}
        />
      </div>
      <div className="field">
        <div className="field-row">
          <NumberField label={t("price-input")} decimal required={priced} {...bind("inputPrice")} />
          <NumberField
            label={t("price-cached")}
            decimal
            placeholder={draft.inputPrice}
            {...bind("cachedPrice")}
          />
          <NumberField
            label={t("price-output")}
            decimal
            required={priced}
            {...bind("outputPrice")}
          />
        </div>
        <p className="hint">{t("price-hint")}</p>
      </div>
    </Fold>
  );
}
