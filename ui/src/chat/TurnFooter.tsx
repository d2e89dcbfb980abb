import { Hourglass } from "lucide-react";
import { callInChat } from "../engine/client";
import { useWords } from "../i18n/useWords";
import type { Bot } from "../protocol";
import { Offers } from "./Offers";

/** What stands under the last item: the bot at work, a stall, or the ways to go on. */
export function TurnFooter({ bot, quiet }: { bot: Bot; quiet: boolean }) {
  const t = useWords();
  const { turn, stalled, offers } = bot.status;

  if (stalled) {
    return (
      <div className="note stall" role="status">
        <Hourglass />
        <div>{t("stalled")}</div>
        <span className="button-row">
          <button
            type="button"
            className="button pill"
            onClick={() => callInChat("retry-now", { bot: bot.id })}
          >
            {t("retry")}
          </button>
          <button
            type="button"
            className="button pill"
            onClick={() => callInChat("stop", { bot: bot.id })}
          >
            {t("stop")}
          </button>
        </span>
      </div>
    );
  }
  if (turn !== null && quiet) {
    return (
      <div className="typing" role="img" aria-label={t("working")}>
        <i />
        <i />
        <i />
      </div>
    );
  }
  if (offers.length === 0) return null;
  return (
    <div className="offers">
      <Offers bot={bot} />
    </div>
  );
}
