import { CircleCheck } from "lucide-react";
import { type SubmitEvent, useState } from "react";
import { FailureNote } from "../design/FailureNote";
import { SelectField, TextField } from "../design/fields";
import { call } from "../engine/client";
import { useAction } from "../engine/useAction";
import { useLoaded } from "../engine/useLoaded";
import { useWords } from "../i18n/useWords";
import type { SearchKind, SearchService } from "../protocol";
import { Section } from "../settings/Section";

const searchKinds = ["searxng", "brave", "tavily"] as const;

const loadService = () => call("get-search-service", {});

export function WebSearch() {
  const t = useWords();
  const { value, failure } = useLoaded(loadService);
  return (
    <Section title={t("web-search")} hint={t("web-search-hint")}>
      <FailureNote failure={failure} />
      {value !== undefined && <SearchForm first={value} />}
    </Section>
  );
}

function SearchForm({ first }: { first: SearchService | null }) {
  const t = useWords();
  const [saved, setSaved] = useState(first);
  const [kind, setKind] = useState(first?.kind ?? null);
  const [address, setAddress] = useState(first?.base_url ?? "");
  const [key, setKey] = useState("");
  const [passed, setPassed] = useState(false);
  const { run, busy, failure } = useAction();
  const service = kind && { kind, base_url: address.trim() || null };
  const same = service?.kind === saved?.kind && service?.base_url === saved?.base_url;
  const ownServer = kind === "searxng";

  function choose(kind: SearchKind | null) {
    setKind(kind);
    // One service's key must not go to another.
    setKey("");
    setAddress((kind === saved?.kind && saved.base_url) || "");
  }

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    if (busy) return;
    setPassed(false);
    void run(async () => {
      await call("set-search-service", { service, key: key.trim() || null });
      setSaved(service);
      setKey("");
      setPassed(true);
    });
  }

  return (
    <form className="setting-group fields web-search" onSubmit={onSubmit}>
      <SelectField<SearchKind | null>
        label={t("search-service")}
        options={[
          [null, t("search-in-browser")],
          ...searchKinds.map((kind) => [kind, t(`searcher-${kind}`)] as const),
        ]}
        value={kind}
        onChange={choose}
      />
      {kind && !ownServer && (
        <TextField
          label={t("provider-key")}
          hint={t("search-key-hint")}
          type="password"
          placeholder={same ? t("key-saved") : t("key-paste")}
          required={!same}
          value={key}
          onChange={setKey}
        />
      )}
      {kind && (
        <TextField
          label={t("provider-address")}
          hint={ownServer ? t("searxng-address-hint") : t("provider-address-usual")}
          inputMode="url"
          required={ownServer}
          value={address}
          onChange={setAddress}
        />
      )}
      <FailureNote failure={failure} />
      {(kind || !same || passed) && (
        <div className="button-row">
          {busy && <span className="spinner" />}
          {passed && same && !key && (
            <span className="all-well" role="status">
              <CircleCheck />
              {kind ? t("search-works") : t("saved")}
            </span>
          )}
          <button type="submit" className="button" aria-disabled={busy}>
            {kind ? t("save-and-test") : t("save")}
          </button>
        </div>
      )}
    </form>
  );
}
