import { CalendarClock, CalendarX2 } from "lucide-react";
import { openDialog } from "../app/navigation";
import { IconButton } from "../design/IconButton";
import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import type { BotId } from "../protocol";
import { countTroubled } from "./state";
import "./routines.css";

/** In a chat's header. It turns red while one of the bot's routines is in trouble. */
export function RoutinesButton({ bot }: { bot: BotId }) {
  const t = useWords();
  const count = useEngine((state) => countTroubled(state.routines, bot));
  return (
    <IconButton
      label={count > 0 ? t("routines-troubled", { count }) : t("routines")}
      className={count > 0 ? "routines-troubled" : ""}
      aria-haspopup="dialog"
      onClick={() => openDialog({ name: "routines", bot })}
    >
      {count > 0 ? <CalendarX2 /> : <CalendarClock />}
      {count > 0 && count}
    </IconButton>
  );
}

/** In the sidebar, while any routine has lost its bot. */
export function Orphans({ folded }: { folded: boolean }) {
  const t = useWords();
  const count = useEngine((state) => state.routines.filter(({ bot }) => bot === null).length);
  if (count === 0) return null;
  const label = t("orphan-count", { count });
  return (
    <button
      type="button"
      className="orphans"
      title={label}
      aria-haspopup="dialog"
      onClick={() => openDialog({ name: "routines", bot: null })}
    >
      <CalendarX2 />
      <span className={folded ? "unseen" : "ellipsis"}>{label}</span>
    </button>
  );
}
