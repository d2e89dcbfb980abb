import {
  ChevronLeft,
  Ellipsis,
  FileDown,
  FolderOpen,
  History,
  MessageSquarePlus,
  Pin,
  PinOff,
  RotateCw,
  Share2,
  SlidersHorizontal,
} from "lucide-react";
import { Fragment } from "react";
import { closeChat, openDialog } from "../app/navigation";
import { isApple } from "../app/shortcuts";
import { BotAvatar } from "../avatar/BotAvatar";
import { IconButton } from "../design/IconButton";
import { Popover } from "../design/Popover";
import { callInChat } from "../engine/client";
import { useWords } from "../i18n/useWords";
import { takeOver } from "../live/control";
import { SurfaceIcon } from "../live/entrances";
import type { Bot, Surface } from "../protocol";
import { ApprovalPill } from "../requests/ApprovalPill";
import { RoutinesButton } from "../routines/entrances";

export function ChatHeader({ bot: { id: bot, settings, primary } }: { bot: Bot }) {
  const t = useWords();
  const { pinned } = settings;
  const pin = {
    icon: pinned ? <PinOff /> : <Pin />,
    label: pinned ? t("unpin-bot") : t("pin-bot"),
    act: () =>
      callInChat("update-bot", { bot, settings: { ...settings, pinned: !pinned }, from: settings }),
  };
  // Only on Linux has a bot a screen of its own.
  const surfaces: Surface[] = isApple() ? ["browser"] : ["browser", "screen"];
  const groups = [
    [
      {
        icon: <SlidersHorizontal />,
        label: t("bot-settings"),
        act: () => openDialog({ name: "bot-settings", bot }),
      },
      // The primary bot has a section of its own, so pinning it would move nothing.
      ...(primary ? [] : [pin]),
    ],
    [
      ...surfaces.map((surface) => ({
        icon: <SurfaceIcon surface={surface} />,
        label: t("take-over-its", { surface }),
        act: () => takeOver(bot, surface),
      })),
      {
        icon: <FolderOpen />,
        label: t("show-folder"),
        act: () => callInChat("show-file", { bot, path: null }),
      },
    ],
    [
      {
        icon: <FileDown />,
        label: t("export-chat"),
        act: () => openDialog({ name: "export", bot, what: "chat" }),
      },
      {
        icon: <Share2 />,
        label: t("export-template"),
        act: () => openDialog({ name: "export", bot, what: "template" }),
      },
    ],
    [
      {
        icon: <History />,
        label: t("recover-computer"),
        act: () => openDialog({ name: "recover", bot }),
      },
      {
        icon: <RotateCw />,
        label: t("restart-bot"),
        act: () => callInChat("restart-bot", { bot }),
      },
    ],
  ];
  return (
    <header className="chat-header">
      <IconButton label={t("back")} className="back" onClick={closeChat}>
        <ChevronLeft />
      </IconButton>
      <BotAvatar avatar={settings.avatar} size={28} />
      <div className="chat-title">
        <h1 className="ellipsis">{settings.name}</h1>
        <p className="ellipsis">{settings.model}</p>
      </div>
      <ApprovalPill bot={bot} />
      <RoutinesButton bot={bot} />
      <IconButton label={t("new-topic")} onClick={() => callInChat("new-topic", { bot })}>
        <MessageSquarePlus />
      </IconButton>
      <Popover label={t("more")} icon={<Ellipsis />}>
        {(close) =>
          groups.map((group, index) => (
            <Fragment key={group[0]?.label}>
              {index > 0 && <hr />}
              {group.map(({ icon, label, act }) => (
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
              ))}
            </Fragment>
          ))
        }
      </Popover>
    </header>
  );
}
