import { useState } from "react";
import { numberOrNull } from "../design/numberOrNull";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import type { Provider, ProviderKind } from "../protocol";
import { suggestName } from "./kinds";

export type ProviderDraft = ReturnType<typeof useProviderDraft>;

/** A provider as it is being typed. Saving adds it the first time and updates it afterwards. */
export function useProviderDraft(kind: ProviderKind, existing: Provider | null) {
  const t = useWords();
  const providers = useEngine((state) => state.providers);
  const [saved, setSaved] = useState(existing);
  const [edits, setEdits] = useState<Partial<ReturnType<typeof fieldsOf>>>({});
  const fields = { ...fieldsOf(saved, suggestName(t, kind, providers)), ...edits };

  async function save(): Promise<Provider> {
    const settings = {
      kind,
      name: fields.name.trim(),
      base_url: fields.address.trim() || null,
      stall_seconds: numberOrNull(fields.stallSeconds),
    };
    // To the engine, null keeps the saved key and an empty one removes it.
    const key = fields.key.trim() || (fields.forgetKey ? "" : null);
    const provider = saved
      ? await call("update-provider", { provider: saved.id, settings, key })
      : await call("add-provider", { settings, key });
    setSaved(provider);
    setEdits({});
    return provider;
  }

  return {
    kind,
    saved,
    fields,
    unsaved: saved === null || Object.keys(edits).length > 0,
    change: (changes: typeof edits) => setEdits({ ...edits, ...changes }),
    save,
  };
}

function fieldsOf(provider: Provider | null, suggestedName: string) {
  return {
    name: provider?.name ?? suggestedName,
    address: provider?.base_url ?? "",
    stallSeconds: String(provider?.stall_seconds ?? ""),
    key: "",
    forgetKey: false,
  };
}
