import { useEffect, useRef } from "react";
import { FailureNote } from "../design/FailureNote";
import { call } from "../engine/client";
import { useAction } from "../engine/useAction";
import { useFormats, useWords } from "../i18n/useWords";
import type { Routine, RoutineId } from "../protocol";
import { RoutineIcon, StateTag } from "./parts";
import { problemOf } from "./state";
import { wordProblem, wordWhen } from "./words";

interface Props {
  routines: Routine[];
  /** Their bot is gone. */
  orphaned: boolean;
  /** The one that the person has just come back from, which gets the focus. */
  left: RoutineId | undefined;
  onOpen(routine: RoutineId): void;
}

export function RoutineList({ routines, orphaned, left, onOpen }: Props) {
  const t = useWords();
  const { run, failure } = useAction();
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    body.current?.querySelector<HTMLElement>(`[data-routine="${left}"]`)?.focus();
  }, [left]);

  return (
    <div ref={body} className="dialog-body fields">
      <FailureNote failure={failure} />
      {routines.length > 0 && (
        <ul className="routine-list">
          {routines.map((routine) => (
            <li key={routine.id}>
              <button type="button" data-routine={routine.id} onClick={() => onOpen(routine.id)}>
                <Summary routine={routine} />
              </button>
              <input
                type="checkbox"
                className="switch"
                aria-label={t("routine-switch", { name: routine.settings.name })}
                title={routine.paused ? t("resume-routine") : t("pause-routine")}
                checked={!routine.paused}
                onChange={({ target }) =>
                  run(() => call("pause-routine", { routine: routine.id, paused: !target.checked }))
                }
              />
            </li>
          ))}
        </ul>
      )}
      <p className="hint">
        {!orphaned ? t("routines-help") : routines[0] ? t("orphans-help") : t("no-orphans")}
      </p>
    </div>
  );
}

function Summary({ routine }: { routine: Routine }) {
  const t = useWords();
  const formats = useFormats();
  const problem = problemOf(routine);
  const [next] = routine.next_ms;
  const due = next !== undefined && !routine.paused && routine.bot !== null;
  return (
    <>
      <RoutineIcon routine={routine} />
      <span className="routine-text">
        <span className="routine-name">
          <strong className="ellipsis">{routine.settings.name}</strong>
          <StateTag routine={routine} />
        </span>
        <span className="hint">
          {wordWhen(t, routine)}
          {due && ` · ${t("next-run", { time: formats.moment(next) })}`}
        </span>
        {problem && <span className="hint cause">{wordProblem(t, problem)}</span>}
      </span>
    </>
  );
}
