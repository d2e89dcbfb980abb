import { Plus, Settings } from "lucide-react";
import { memo } from "react";
import { openChat, openDialog } from "../app/navigation";
import { BotAvatar } from "../avatar/BotAvatar";
import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import { plainText } from "../markdown/blocks";
import type { Bot, BotId } from "../protocol";
import "./sidebar.css";

export function Sidebar({ bots, current }: { bots: Bot[]; current: BotId | null }) {
  const t = useWords();
  const version = useEngine((state) => state.version);
  const others = bots.filter((bot) => !bot.primary);
  const sections = [
    { title: t("section-primary"), members: bots.filter((bot) => bot.primary) },
    { title: t("section-pinned"), members: others.filter((bot) => bot.settings.pinned) },
    { title: t("section-bots"), members: others.filter((bot) => !bot.settings.pinned) },
  ].filter(({ members }) => members.length > 0);

  return (
    <nav className="sidebar">
      <header>
        <span className="wordmark">AnyBot</span>
        <button
          type="button"
          className="icon-button"
          aria-label={t("new-bot")}
          title={t("new-bot")}
          onClick={() => openDialog({ name: "new-bot" })}
        >
          <Plus />
        </button>
      </header>
      <div className="sidebar-list">
        {sections.map(({ title, members }) => (
          <section key={title} aria-label={title}>
            <h2 className="list-heading">{title}</h2>
            {members.map((bot) => (
              <BotRow key={bot.id} bot={bot} current={bot.id === current} />
            ))}
          </section>
        ))}
      </div>
      <footer>
        <button
          type="button"
          className="button quiet"
          onClick={() => openDialog({ name: "settings" })}
        >
          <Settings />
          {t("settings")}
        </button>
        <span className="version ellipsis" title={version}>
          {version}
        </span>
      </footer>
    </nav>
  );
}

const BotRow = memo(({ bot, current }: { bot: Bot; current: boolean }) => {
  const t = useWords();
  const { name, avatar, description } = bot.settings;
  const { turn, last_outcome, last_line } = bot.status;
  const dot =
    turn !== null
      ? { kind: "working", label: t("working") }
      : last_outcome === "error" && { kind: "failed", label: t("last-turn-failed") };
  return (
    <button
      type="button"
      className="bot-row"
      aria-current={current}
      onClick={() => openChat(bot.id)}
    >
      <BotAvatar avatar={avatar} size={36} />
      <span className="bot-row-text">
        <span className="name ellipsis">{name}</span>
        <span className="last-line ellipsis">
          {plainText(last_line) || description || t("no-messages")}
        </span>
      </span>
      {dot && (
        <span className={`dot ${dot.kind}`} role="img" aria-label={dot.label} title={dot.label} />
      )}
    </button>
  );
});
