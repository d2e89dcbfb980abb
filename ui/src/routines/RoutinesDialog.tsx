import { Plus } from "lucide-react";
import { useEffect, useState } from "react";
import { closeDialog } from "../app/navigation";
import { Dialog } from "../design/Dialog";
import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import type { BotId, RoutineId } from "../protocol";
import { Invitation } from "./Invitation";
import { RoutineEditor } from "./RoutineEditor";
import { RoutineList } from "./RoutineList";
import { RoutinePage } from "./RoutinePage";

interface Props {
  /** `null` lists the routines whose bot is gone. */
  bot: BotId | null;
  routine?: RoutineId;
}

export function RoutinesDialog(props: Props) {
  const t = useWords();
  const all = useEngine((state) => state.routines);
  const [chosen, setChosen] = useState(props.routine);
  const [left, setLeft] = useState<RoutineId>();
  const [adding, setAdding] = useState(false);
  const routine = all.find(({ id }) => id === chosen);
  // The open routine may have been given to another bot.
  const owner = routine ? routine.bot : props.bot;
  const bot = useEngine((state) => state.bots.find(({ id }) => id === owner));
  const routines = all.filter((routine) => routine.bot === (bot?.id ?? null));
  const title = bot ? t("routines-of", { name: bot.settings.name }) : t("orphans");

  // biome-ignore lint/correctness/useExhaustiveDependencies: a removal or a handover takes the focused control away
  useEffect(() => {
    if (document.activeElement === document.body)
      document.querySelector<HTMLElement>("dialog.routines")?.focus();
  }, [routine?.id, owner]);

  function back() {
    setLeft(chosen);
    setChosen(undefined);
  }

  return (
    <Dialog
      title={title}
      className="routines"
      onClose={closeDialog}
      action={
        bot &&
        !routine && (
          <button
            type="button"
            className="button pill"
            aria-haspopup="dialog"
            onClick={() => setAdding(true)}
          >
            <Plus />
            {t("new-routine")}
          </button>
        )
      }
    >
      {routine ? (
        <RoutinePage key={routine.id} routine={routine} onBack={back} />
      ) : bot && routines.length === 0 ? (
        <Invitation bot={bot} />
      ) : (
        <RoutineList routines={routines} orphaned={!bot} left={left} onOpen={setChosen} />
      )}
      {adding && bot && (
        <RoutineEditor bot={bot.id} onSaved={setChosen} onClose={() => setAdding(false)} />
      )}
    </Dialog>
  );
}
