import { Ban, Check } from "lucide-react";
import { useState } from "react";
import { LoadFailure } from "../chat/Log";
import { wordComputer } from "../computers/names";
import { Exact } from "../design/Exact";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import { usePages } from "../engine/usePages";
import { useFormats, useWords } from "../i18n/useWords";
import type { LogEntry } from "../protocol";
import { Section } from "../settings/Section";
import { forbids, wordAppAction, wordRuling } from "./words";

const AT_FIRST = 10;
const AT_A_TIME = 50;

const pageAfter = (last?: LogEntry) => call("list-log", { before: last?.id ?? null });

export function DecisionLog() {
  const t = useWords();
  const [shown, setShown] = useState(AT_FIRST);
  const { entries, ended, failure, retry } = usePages(pageAfter, shown);
  return (
    <Section title={t("decision-log")} hint={t("decision-log-hint")}>
      {ended && entries.length === 0 && (
        <p className="setting-group nothing">{t("no-decisions")}</p>
      )}
      {entries.length > 0 && (
        <ol className="setting-group decisions">
          {entries.slice(0, shown).map((entry) => (
            <Decision key={entry.id} {...entry} />
          ))}
        </ol>
      )}
      <LoadFailure failure={failure} retry={retry} />
      {!failure && (entries.length > shown || (shown > AT_FIRST && !ended)) && (
        <button type="button" className="button" onClick={() => setShown(shown + AT_A_TIME)}>
          {t("show-more")}
        </button>
      )}
    </Section>
  );
}

function Decision({ bot, at_ms, computer, summary, ruling }: LogEntry) {
  const t = useWords();
  const formats = useFormats();
  const name = useEngine((state) => state.bots.find(({ id }) => id === bot)?.settings.name);
  const appAction = wordAppAction(t, computer, summary);
  // A call to an MCP server is filed under no computer.
  const place =
    computer === ""
      ? t("use-server")
      : (!appAction || computer !== "bot") && wordComputer(t, computer);
  const facts = [name, place, wordRuling(t, ruling)];
  return (
    <li className="entry">
      {forbids(ruling) ? <Ban className="forbidden" /> : <Check />}
      <span>
        {appAction ? (
          <span>
            <Exact text={appAction} />
          </span>
        ) : (
          <code>
            <Exact text={summary} />
          </code>
        )}
        <span className="hint">
          <Exact text={facts.filter(Boolean).join(" · ")} />
        </span>
      </span>
      <span className="hint when">{formats.moment(at_ms)}</span>
    </li>
  );
}
