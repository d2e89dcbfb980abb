import {
  ChevronLeft,
  Ellipsis,
  MessageSquarePlus,
  RotateCw,
  SlidersHorizontal,
} from "lucide-react";
import { closeChat, openDialog } from "../app/navigation";
import { BotAvatar } from "../avatar/BotAvatar";
import { Popover } from "../design/Popover";
import { callInChat } from "../engine/client";
import { useWords } from "../i18n/useWords";
import type { Bot } from "../protocol";

export function ChatHeader({ bot: { id: bot, settings } }: { bot: Bot }) {
  const t = useWords();
  const menu = [
    {
      icon: <SlidersHorizontal />,
      label: t("bot-settings"),
      act: () => openDialog({ name: "bot-settings", bot }),
    },
    { icon: <RotateCw />, label: t("restart-bot"), act: () => callInChat("restart-bot", { bot }) },
  ];
  return (
    <header className="chat-header">
      <button type="button" className="icon-button back" aria-label={t("back")} onClick={closeChat}>
        <ChevronLeft />
      </button>
      <BotAvatar avatar={settings.avatar} size={28} />
      <div className="chat-title">
        <h1 className="ellipsis">{settings.name}</h1>
        <p className="ellipsis">{settings.model}</p>
      </div>
      <button
        type="button"
        className="icon-button"
        aria-label={t("new-topic")}
        title={t("new-topic")}
        onClick={() => callInChat("new-topic", { bot })}
      >
        <MessageSquarePlus />
      </button>
      <Popover label={t("more")} icon={<Ellipsis />}>
        {(close) =>
          menu.map(({ icon, label, act }) => (
            <button
              key={label}
              type="button"
              className="option"
              onClick={() => {
                close();
                act();
              }}
            >
              {icon}
              {label}
            </button>
          ))
        }
      </Popover>
    </header>
  );
}
