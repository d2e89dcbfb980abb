import { Check, Search } from "lucide-react";
import { type KeyboardEvent, useEffect, useState } from "react";
import { isForInputMethod } from "../composer/keys";
import { FailureNote } from "../design/FailureNote";
import { Field, Input } from "../design/fields";
import { focusOnMount, Popover } from "../design/Popover";
import { call } from "../engine/client";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { Model, ProviderId } from "../protocol";
import "./bots.css";

interface Props {
  provider: ProviderId;
  value: string;
  onChange(model: string): void;
}

export function ModelField({ label, provider, value, onChange }: Props & { label: string }) {
  const t = useWords();
  return (
    <Field label={label}>
      {(control) => (
        <div className="input-with-button">
          <Input
            {...control}
            placeholder={t("model-placeholder")}
            value={value}
            onChange={onChange}
          />
          <Popover label={t("choose")} className="model-list">
            {(close) => (
              <ModelList
                provider={provider}
                value={value}
                onChange={(model) => {
                  onChange(model);
                  close();
                }}
              />
            )}
          </Popover>
        </div>
      )}
    </Field>
  );
}

function ModelList({ provider, value, onChange }: Props) {
  const t = useWords();
  const [models, setModels] = useState<Model[] | null>(null);
  const [search, setSearch] = useState("");
  const { run, failure } = useAction();
  useEffect(() => {
    void run(() => call("list-models", { provider }).then(setModels));
  }, [provider, run]);

  const words = search.toLowerCase().split(/\s+/);
  const matches = models?.filter(({ id }) =>
    words.every((word) => id.toLowerCase().includes(word)),
  );

  function takeFirst(event: KeyboardEvent) {
    if (event.key !== "Enter" || isForInputMethod(event.nativeEvent)) return;
    // Otherwise Enter would submit the form around the list.
    event.preventDefault();
    if (matches?.[0]) onChange(matches[0].id);
  }

  return (
    <>
      <div className="model-search">
        <Search />
        <Input
          ref={focusOnMount}
          className=""
          aria-label={t("search-models")}
          placeholder={t("search-models")}
          value={search}
          onChange={setSearch}
          onKeyDown={takeFirst}
        />
      </div>
      <div className="model-options">
        <FailureNote failure={failure} />
        {!matches && !failure && <p className="hint">{t("loading")}</p>}
        {matches?.length === 0 && <p className="hint">{t("no-models")}</p>}
        {matches?.map(({ id, context_tokens }) => (
          <button key={id} type="button" className="option" title={id} onClick={() => onChange(id)}>
            <span className="ellipsis">{id}</span>
            {id === value && <Check />}
            {context_tokens !== null && (
              <span className="model-size">{shortCount(context_tokens)}</span>
            )}
          </button>
        ))}
      </div>
    </>
  );
}

/** Context sizes go by names such as 8K and 200K, some counted in 1024s and some in 1000s. */
function shortCount(tokens: number): string {
  const unit = tokens % 1000 === 0 ? 1000 : 1024;
  const thousands = Math.round(tokens / unit);
  return thousands < 1000 ? `${thousands}K` : `${Number((thousands / unit).toFixed(1))}M`;
}
