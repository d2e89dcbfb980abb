import { ChevronRight, KeyRound } from "lucide-react";
import { openDialog } from "../app/navigation";
import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import type { RoutineId } from "../protocol";
import { RoutineIcon, StateTag, Times } from "./parts";
import { wordWhen } from "./words";

/** In a chat, the routine that a call made or changed, as it is now. */
export function RoutineCard({ id }: { id: RoutineId }) {
  const t = useWords();
  const routine = useEngine((state) => state.routines.find((routine) => routine.id === id));
  if (!routine) return null;
  const { bot, settings, next_ms, paused } = routine;
  const open = () => openDialog({ name: "routines", bot, routine: id });
  return (
    <div className="routine-card">
      <button type="button" aria-haspopup="dialog" onClick={open}>
        <RoutineIcon routine={routine} />
        <span className="routine-text">
          <span className="routine-name">
            <strong className="ellipsis">{settings.name}</strong>
            <StateTag routine={routine} />
          </span>
          <span className="hint">{wordWhen(t, routine)}</span>
        </span>
        <ChevronRight />
      </button>
      {next_ms.length > 0 && !paused && (
        <div className="card-foot">
          <span className="hint" aria-hidden="true">
            {t("next")}
          </span>
          <Times times={next_ms} />
        </div>
      )}
      {routine.problem?.code === "no-webhook-secret" && (
        <div className="card-foot">
          <span className="hint">{t("secret-missing")}</span>
          <button type="button" className="button pill" aria-haspopup="dialog" onClick={open}>
            <KeyRound />
            {t("set-secret")}
          </button>
        </div>
      )}
    </div>
  );
}
