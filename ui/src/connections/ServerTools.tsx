import { useCallback, useState } from "react";
import { Exact } from "../design/Exact";
import { FailureNote } from "../design/FailureNote";
import { Input } from "../design/fields";
import { call } from "../engine/client";
import { useLoaded } from "../engine/useLoaded";
import { useWords } from "../i18n/useWords";
import type { Server } from "../protocol";
import { Disclosure } from "./Disclosure";

const FEW = 10;
const AT_A_TIME = 50;

export function ServerTools({ server: { id, state, tool_count } }: { server: Server }) {
  const t = useWords();
  const [search, setSearch] = useState("");
  const [shown, setShown] = useState(AT_A_TIME);
  const { value: tools, failure } = useLoaded(
    // biome-ignore lint/correctness/useExhaustiveDependencies: each start lists the tools afresh
    useCallback(() => call("list-server-tools", { server: id }), [id, state.type, tool_count]),
  );
  if (!tools?.length) return <FailureNote failure={failure} />;

  const words = search.toLowerCase().split(/\s+/);
  const matches = tools.filter(({ name, description }) =>
    words.every((word) => `${name} ${description}`.toLowerCase().includes(word)),
  );
  return (
    <fieldset className="field server-tools">
      <legend>{t("server-tools", { count: tools.length })}</legend>
      {tools.length > FEW && (
        <Input
          aria-label={t("search-tools")}
          placeholder={t("search-tools")}
          value={search}
          onChange={setSearch}
        />
      )}
      {matches.length === 0 && <p className="setting-group nothing">{t("no-tool-matches")}</p>}
      {matches.length > 0 && (
        <ul className="setting-group">
          {matches.slice(0, shown).map(({ name, description, read_only }) => (
            <Disclosure
              key={name}
              name={name}
              tag={read_only && t("read-only")}
              about={description}
            >
              <p className="hint tool-description">
                <Exact text={description || t("no-description")} block />
              </p>
            </Disclosure>
          ))}
        </ul>
      )}
      {matches.length > shown && (
        <button type="button" className="button" onClick={() => setShown(shown + AT_A_TIME)}>
          {t("show-more")}
        </button>
      )}
    </fieldset>
  );
}
