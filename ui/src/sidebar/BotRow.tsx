import { CalendarX2, Hand } from "lucide-react";
import { memo } from "react";
import { BotAvatar } from "../avatar/BotAvatar";
import { useEngine } from "../engine/store";
import type { Words } from "../i18n/catalogue";
import { useWords } from "../i18n/useWords";
import { plainText } from "../markdown/blocks";
import { wordWaiting } from "../permissions/words";
import type { Bot, BotId, BotStatus } from "../protocol";
import { useWaiting } from "../requests/useWaiting";
import { countTroubled } from "../routines/state";

interface Props {
  bot: Bot;
  current?: boolean;
  /** Only the avatar shows. */
  folded?: boolean;
  onOpen(bot: BotId): void;
}

export const BotRow = memo(({ bot, current, folded, onOpen }: Props) => {
  const t = useWords();
  const { name, avatar, description } = bot.settings;
  const waiting = useWaiting().filter((request) => request.bot === bot.id);
  const taken = bot.status.taken_over !== null;
  const asking = bot.status.needs_approval && (!taken || waiting.length > 0);
  const dot = asking || taken ? null : dotFor(t, bot.status);
  const count = useEngine((state) => countTroubled(state.routines, bot.id));
  return (
    <button
      type="button"
      className="bot-row"
      aria-current={current}
      title={folded ? name : undefined}
      onClick={() => onOpen(bot.id)}
    >
      <BotAvatar avatar={avatar} size={36} />
      <span className={folded ? "unseen" : "bot-row-text"}>
        <span className="name ellipsis">{name}</span>
        {asking ? (
          <span className="needs-approval ellipsis">{wordWaiting(t, waiting)}</span>
        ) : taken ? (
          <span className="in-control ellipsis">{t("you-control")}</span>
        ) : (
          <span className="last-line ellipsis">
            {plainText(bot.status.last_line) || description || t("no-messages")}
          </span>
        )}
      </span>
      {count > 0 && (
        <span
          className="routine-mark"
          role="img"
          aria-label={t("routines-troubled", { count })}
          title={t("routines-troubled", { count })}
        >
          <CalendarX2 />
        </span>
      )}
      {asking && (
        <span className="dot asking" aria-hidden="true" title={wordWaiting(t, waiting)}>
          !
        </span>
      )}
      {taken && !asking && (
        <span className="dot taken" aria-hidden="true" title={t("you-control")}>
          <Hand />
        </span>
      )}
      {dot && (
        <span className={`dot ${dot.kind}`} role="img" aria-label={dot.label} title={dot.label} />
      )}
    </button>
  );
});

function dotFor(t: Words, { turn, last_outcome, unread }: BotStatus) {
  if (turn !== null) return { kind: "working", label: t("working") };
  if (last_outcome === "error") return { kind: "failed", label: t("last-turn-failed") };
  return unread ? { kind: "unread", label: t("unread") } : null;
}
