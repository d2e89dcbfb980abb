import { CalendarCheck, CalendarClock, ChevronRight } from "lucide-react";
import { openDialog } from "../app/navigation";
import { useEngine } from "../engine/store";
import { useFormats, useWords } from "../i18n/useWords";
import type { Item, Notice } from "../protocol";
import { unfoldRuns } from "./expansion";
import { endOfRun } from "./folds";

/** The divider above a run. Its name opens the routine, while that exists. */
export function RunStarted({ notice }: { notice: Notice & { code: "run-started" } }) {
  const t = useWords();
  const formats = useFormats();
  const { routine, name, cause, late, due_ms } = notice;
  const bot = useEngine((state) => state.routines.find(({ id }) => id === routine)?.bot);
  return (
    <div className="notice divider run-started">
      <button
        type="button"
        className="text-button"
        aria-label={t("notice-run-started", { name })}
        aria-haspopup="dialog"
        disabled={bot === undefined}
        onClick={() => openDialog({ name: "routines", bot: bot ?? null, routine })}
      >
        <CalendarClock />
        <span className="ellipsis">{name}</span>
      </button>
      {cause !== "schedule" && <span>{t(`cause-${cause}`)}</span>}
      {late && (
        <span className="tag state" data-state="late">
          {t("late-since", { time: formats.brief(due_ms) })}
        </span>
      )}
    </div>
  );
}

/** Runs in a row that had nothing to report. `ends` are the notices that close them. */
export function QuietRuns({ ends, unfolded }: { ends: Item[]; unfolded: boolean }) {
  const t = useWords();
  const formats = useFormats();
  const names = new Set(ends.flatMap((end) => endOfRun(end)?.name ?? []));
  const [first, last] = [ends[0]?.at_ms ?? 0, ends.at(-1)?.at_ms ?? 0];
  return (
    <div className="step quiet-runs">
      <button type="button" aria-expanded={unfolded} onClick={() => unfoldRuns(ends, !unfolded)}>
        <CalendarCheck />
        <span className="step-title ellipsis">{formats.list([...names])}</span>
        <span className="step-facts">
          <span>{t("quiet-runs", { count: ends.length })}</span>
          <span>
            {ends.length > 1
              ? t("last-at", { time: formats.brief(last, first) })
              : formats.time(first)}
          </span>
        </span>
        <ChevronRight className="chevron" />
      </button>
    </div>
  );
}
