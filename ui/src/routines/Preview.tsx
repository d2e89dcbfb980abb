import { CalendarClock, CircleAlert } from "lucide-react";
import { useCallback } from "react";
import { call } from "../engine/client";
import { useLoaded } from "../engine/useLoaded";
import { wordPhrase } from "../i18n/catalogue";
import { useWords } from "../i18n/useWords";
import { Times } from "./parts";
import { wordScheduleFailure } from "./words";

export const PREVIEW_ID = "schedule-preview";

/** The engine's reading of a schedule that starts now, given as JSON. */
export function usePreview(schedule: string | null) {
  return useLoaded(
    useCallback(
      async () =>
        schedule === null
          ? null
          : call("preview-schedule", { schedule, created_ms: null, after_ms: null, count: 3 }),
      [schedule],
    ),
  );
}

export function Preview({ value, failure }: ReturnType<typeof usePreview>) {
  const t = useWords();
  return (
    <div
      id={PREVIEW_ID}
      className={`note schedule-preview ${failure ? "failure" : ""}`}
      role="status"
    >
      {failure ? <CircleAlert /> : <CalendarClock />}
      <div>
        {failure && <p>{wordScheduleFailure(t, failure)}</p>}
        {value && <strong>{wordPhrase(t, value.description)}</strong>}
        {value &&
          (value.times_ms.length > 0 ? (
            <Times times={value.times_ms} />
          ) : (
            <p className="times">{t("no-runs-to-come")}</p>
          ))}
      </div>
    </div>
  );
}
