import { CalendarClock, Eye, FolderInput, Globe, Webhook } from "lucide-react";
import { useFormats, useWords } from "../i18n/useWords";
import type { Routine } from "../protocol";
import { stateOf } from "./state";
import "./routines.css";

const icons = {
  schedule: CalendarClock,
  webhook: Webhook,
  watch: Eye,
  page: Globe,
  folder: FolderInput,
};

export function RoutineIcon({ routine }: { routine: Routine }) {
  const Icon = icons[routine.settings.trigger?.type ?? "schedule"];
  return (
    <span className="file-icon routine-icon" data-state={stateOf(routine)}>
      <Icon />
    </span>
  );
}

/** A routine that is simply on needs no word. */
export function StateTag({ routine }: { routine: Routine }) {
  const t = useWords();
  const state = stateOf(routine);
  if (state === "on") return null;
  return (
    <span className="tag state" data-state={state}>
      {t(`routine-${state}`)}
    </span>
  );
}

export function Times({ times }: { times: number[] }) {
  const t = useWords();
  const formats = useFormats();
  return (
    <ol className="times" aria-label={t("next-runs")}>
      {times.map((ms) => (
        <li key={ms}>{formats.moment(ms)}</li>
      ))}
    </ol>
  );
}
