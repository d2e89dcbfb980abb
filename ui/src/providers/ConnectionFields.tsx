import { Field, Input, TextField } from "../design/fields";
import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import type { ProviderDraft } from "./useProviderDraft";

/** The address and the key: all that it takes to reach a provider. */
export function ConnectionFields({ draft }: { draft: ProviderDraft }) {
  const t = useWords();
  const { kind, saved, fields, change } = draft;
  const preset = useEngine((state) => state.presets.find((preset) => preset.kind === kind));
  const usualAddress = preset?.base_url;
  const hasKey = saved?.has_key && !fields.forgetKey;
  const noKey = preset?.needs_key ? t("key-paste") : t("optional");
  return (
    <>
      <TextField
        label={t("provider-address")}
        hint={usualAddress ? t("provider-address-usual") : t("provider-address-custom")}
        inputMode="url"
        placeholder={usualAddress ?? "https://example.com/v1"}
        value={fields.address}
        onChange={(address) => change({ address })}
      />
      <Field label={t("provider-key")} hint={t("provider-key-hint")}>
        {(control) => (
          <div className="input-with-button">
            <Input
              {...control}
              type="password"
              placeholder={hasKey ? t("key-saved") : noKey}
              value={fields.key}
              onChange={(key) => change({ key })}
            />
            {hasKey && (
              <button
                type="button"
                className="button"
                onClick={() => change({ key: "", forgetKey: true })}
              >
                {t("key-forget")}
              </button>
            )}
          </div>
        )}
      </Field>
    </>
  );
}
