import { Play, RefreshCw, Send } from "lucide-react";
import { callInChat } from "../engine/client";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { Bot } from "../protocol";

const icons = { continue: <Play />, regenerate: <RefreshCw />, resend: <Send /> };

/** The engine's ways to go on from the last turn. `compact` leaves only their icons. */
export function Offers({ bot, compact }: { bot: Bot; compact?: boolean }) {
  const t = useWords();
  const { run, busy } = useAction();
  return bot.status.offers.map((offer) => (
    <button
      key={offer}
      type="button"
      className={compact ? "icon-button small" : "button pill"}
      aria-label={t(`offer-${offer}`)}
      title={compact ? t(`offer-${offer}`) : undefined}
      disabled={busy}
      onClick={() => run(() => callInChat("resume", { bot: bot.id, offer }))}
    >
      {icons[offer]}
      {!compact && t(`offer-${offer}`)}
    </button>
  ));
}
