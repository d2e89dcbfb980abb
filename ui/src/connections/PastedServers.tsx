import { CircleAlert } from "lucide-react";
import { useCallback, useState } from "react";
import { Exact } from "../design/Exact";
import { FailureNote } from "../design/FailureNote";
import { TextArea } from "../design/fields";
import { call } from "../engine/client";
import { useLoaded } from "../engine/useLoaded";
import { wordFailure } from "../i18n/catalogue";
import { useWords } from "../i18n/useWords";
import type { BotId, ImportedServer } from "../protocol";
import { RightsNotice } from "./ServerFields";
import { ServerIcon } from "./ServerIcon";

const EXAMPLE = `{
  "mcpServers": {
    "notes": { "command": "…", "args": [] }
  }
}`;

interface Reading {
  json: string;
  entries: ImportedServer[];
}

async function read(json: string, bots: BotId[], preview: boolean): Promise<Reading> {
  return {
    json,
    entries: json.trim() ? await call("import-servers", { json, bots, preview }) : [],
  };
}

/** Pasted JSON, and what the engine makes of it. */
export function usePasted() {
  const [json, setJson] = useState("");
  const [added, setAdded] = useState<Reading | null>(null);
  const preview = useLoaded(useCallback(() => read(json, [], true), [json]));
  const reading = added?.json === json ? added : preview.value;
  const entries = reading?.entries ?? [];
  const waiting = entries.filter(({ id, problem }) => id === null && problem === null);
  return {
    json,
    setJson,
    entries,
    failure: preview.failure,
    /** How many can be added. None, until the person has been shown what this very text holds. */
    sound: reading?.json === json ? waiting.length : 0,
    /** Says whether all that were expected arrived. */
    async add(bots: BotId[]): Promise<boolean> {
      const outcome = await read(json, bots, false);
      setAdded(outcome);
      return outcome.entries.filter(({ id }) => id !== null).length >= waiting.length;
    },
  };
}

export function PastedServers({ json, setJson, entries, failure }: ReturnType<typeof usePasted>) {
  const t = useWords();
  // What will be left out comes first, where a long list cannot push it out of sight.
  const sorted = entries.toSorted((one, other) => Number(!one.problem) - Number(!other.problem));
  return (
    <>
      <TextArea
        code
        rows={6}
        label={t("servers-json")}
        hint={t("servers-json-hint")}
        placeholder={EXAMPLE}
        value={json}
        onChange={setJson}
      />
      <FailureNote failure={failure} />
      {entries.some(({ transport, problem }) => transport === "stdio" && !problem) && (
        <RightsNotice />
      )}
      {entries.length > 0 && (
        <ul className="setting-group outcomes" aria-label={t("servers")}>
          {sorted.map((entry, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: entries may lack a name, or share one
            <Entry key={index} {...entry} />
          ))}
        </ul>
      )}
    </>
  );
}

function Entry({ name, transport, summary, problem }: ImportedServer) {
  const t = useWords();
  return (
    <li className="entry">
      {problem || !transport ? (
        <CircleAlert className="failed" />
      ) : (
        <ServerIcon transport={transport} />
      )}
      <span>
        <strong>
          <Exact text={name} />
        </strong>
        {summary !== null && (
          <code className="hint">
            <Exact text={summary} />
          </code>
        )}
        {problem && <span className="hint cause">{wordFailure(t, problem)}</span>}
      </span>
      {problem && <span className="tag">{t("left-out")}</span>}
    </li>
  );
}
