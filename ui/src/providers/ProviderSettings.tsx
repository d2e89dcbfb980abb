import { Plus } from "lucide-react";
import { useState } from "react";
import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import type { Provider, ProviderKind } from "../protocol";
import { kinds } from "./kinds";
import { ProviderForm } from "./ProviderForm";
import "./providers.css";

export function ProviderSettings() {
  const t = useWords();
  const providers = useEngine((state) => state.providers);
  // `visit` tells the forms apart. The provider cannot: a new one gains its id while it is open.
  const [open, setOpen] = useState({
    visit: 0,
    kind: providers[0]?.kind ?? "xai",
    provider: providers[0] ?? null,
  });
  const show = (kind: ProviderKind, provider: Provider | null) =>
    setOpen({ visit: open.visit + 1, kind, provider });

  return (
    <div className="providers">
      <div className="provider-list">
        {providers.length > 0 && <h3 className="list-heading">{t("providers-added")}</h3>}
        {providers.map((provider) => (
          <button
            key={provider.id}
            type="button"
            className="option"
            aria-current={provider.id === open.provider?.id}
            onClick={() => show(provider.kind, provider)}
          >
            <span className="ellipsis">{provider.name}</span>
          </button>
        ))}
        <h3 className="list-heading">{t("providers-add")}</h3>
        {kinds.map((kind) => (
          <button
            key={kind}
            type="button"
            className="option"
            aria-current={!open.provider && kind === open.kind}
            onClick={() => show(kind, null)}
          >
            <Plus />
            <span>
              {t(`kind-${kind}`)
                .split(/(?<= )/)
                .map((word) => (
                  <span key={word} className="word">
                    {word}
                  </span>
                ))}
            </span>
          </button>
        ))}
      </div>
      <ProviderForm
        key={open.visit}
        kind={open.kind}
        provider={open.provider}
        onSaved={(provider) =>
          setOpen((now) => (now.visit === open.visit ? { ...now, provider } : now))
        }
        onRemoved={() => show(open.kind, null)}
      />
    </div>
  );
}
