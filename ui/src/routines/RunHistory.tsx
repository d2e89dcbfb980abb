import {
  CalendarOff,
  Check,
  CircleAlert,
  CircleSlash,
  Clock,
  Hand,
  MessageSquareText,
} from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import { closeDialog, openHit } from "../app/navigation";
import { LoadFailure } from "../chat/Log";
import { IconButton } from "../design/IconButton";
import { call } from "../engine/client";
import { usePages } from "../engine/usePages";
import { wordDuration, wordFailure } from "../i18n/catalogue";
import { useFormats, useWords } from "../i18n/useWords";
import type { BotId, Routine, Run } from "../protocol";
import { Section } from "../settings/Section";
import { mergeRuns, stateOfRun } from "./state";

const AT_FIRST = 10;
const AT_A_TIME = 50;

const icons = {
  waiting: <Clock />,
  running: <span className="spinner" />,
  success: <Check />,
  cancelled: <CircleSlash />,
  error: <CircleAlert />,
  missed: <CalendarOff />,
  "needs-you": <Hand />,
};

export function RunHistory({ routine }: { routine: Routine }) {
  const t = useWords();
  const { id } = routine;
  const [shown, setShown] = useState(AT_FIRST);
  const pageAfter = useCallback(
    (last?: Run) => call("list-runs", { routine: id, before: last?.id ?? null }),
    [id],
  );
  const { entries, ended, failure, retry } = usePages(pageAfter, shown);
  const [first] = useState(routine);
  const [news, setNews] = useState<Run[]>([]);
  useEffect(() => {
    if (routine === first) return;
    // If this fails the engine has gone, and everything loads again when it is back.
    pageAfter().then(
      (page) => setNews((news) => mergeRuns(news, page)),
      () => {},
    );
  }, [routine, first, pageAfter]);
  const runs = mergeRuns(entries, news);

  return (
    <Section title={t("run-history")}>
      {ended && runs.length === 0 && <p className="setting-group nothing">{t("no-runs")}</p>}
      {runs.length > 0 && (
        <ol className="setting-group runs">
          {runs.slice(0, shown).map((run) => (
            <RunEntry key={run.id} run={run} bot={routine.bot} />
          ))}
        </ol>
      )}
      <LoadFailure failure={failure} retry={retry} />
      {!failure && (runs.length > shown || (shown > AT_FIRST && !ended)) && (
        <button type="button" className="button" onClick={() => setShown(shown + AT_A_TIME)}>
          {t("show-more")}
        </button>
      )}
    </Section>
  );
}

function RunEntry({ run, bot }: { run: Run; bot: BotId | null }) {
  const t = useWords();
  const formats = useFormats();
  const { due_ms, last_due_ms, count, started_ms, ended_ms, problem, usage, item } = run;
  const state = stateOfRun(run);
  const due = formats.moment(due_ms);
  const tokens = usage.input_tokens - usage.cached_tokens + usage.output_tokens;
  const facts = [
    run.quiet ? t("nothing-to-report") : t(`run-${state}`, { count }),
    run.cause !== "schedule" && t(`cause-${run.cause}`),
    run.late && started_ms !== null && t("started-at", { time: formats.brief(started_ms, due_ms) }),
    started_ms !== null && ended_ms !== null && wordDuration(t, Math.max(0, ended_ms - started_ms)),
  ];

  function jump() {
    if (bot === null || item === null) return;
    closeDialog();
    openHit({ bot, item, matched: "" });
  }

  return (
    <li className="entry" data-state={state}>
      <div className="run-icon">{icons[state]}</div>
      <span>
        <span className="routine-name">
          {count > 1 ? `${due} – ${formats.moment(last_due_ms)}` : due}
          {run.late && (
            <span className="tag state" data-state="late">
              {t("late")}
            </span>
          )}
        </span>
        <span className="hint">{facts.filter(Boolean).join(" · ")}</span>
        {problem && <span className="hint cause">{wordFailure(t, problem)}</span>}
        {problem && "detail" in problem && <span className="hint detail">{problem.detail}</span>}
      </span>
      {tokens > 0 && (
        <span className="hint run-cost" title={t("token-count", { count: tokens })}>
          {usage.dollars === null
            ? t("token-count", { count: tokens })
            : formats.dollars(usage.dollars)}
        </span>
      )}
      {bot !== null && item !== null && (
        <IconButton label={t("show-run", { time: due })} onClick={jump}>
          <MessageSquareText />
        </IconButton>
      )}
    </li>
  );
}
