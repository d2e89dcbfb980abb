import { CalendarClock, Eye, FolderInput } from "lucide-react";
import { flushSync } from "react-dom";
import { closeDialog, openChat } from "../app/navigation";
import { BotAvatar } from "../avatar/BotAvatar";
import { Ideas } from "../chat/Ideas";
import { useWords } from "../i18n/useWords";
import type { Bot } from "../protocol";

/** A bot with no routines yet. The easy way to one is to ask. */
export function Invitation({ bot: { id, settings } }: { bot: Bot }) {
  const t = useWords();
  return (
    <div className="dialog-body invitation">
      <div className="greeting">
        <BotAvatar avatar={settings.avatar} size={64} />
        <h3>{t("no-routines", { name: settings.name })}</h3>
        <p>{t("no-routines-help")}</p>
        <Ideas
          bot={id}
          ideas={[
            { icon: <CalendarClock />, request: t("idea-briefing") },
            { icon: <Eye />, request: t("idea-watch") },
            { icon: <FolderInput />, request: t("idea-folder") },
          ]}
          // The message box can take the focus only once the dialog has gone.
          onPick={() =>
            flushSync(() => {
              closeDialog();
              openChat(id);
            })
          }
        />
      </div>
    </div>
  );
}
