import { FileText, SquareTerminal, Table } from "lucide-react";
import { BotAvatar } from "../avatar/BotAvatar";
import { useWords } from "../i18n/useWords";
import type { Bot } from "../protocol";
import { Ideas } from "./Ideas";

/** An empty chat: who this is, and three things to try. */
export function Greeting({ bot }: { bot: Bot }) {
  const t = useWords();
  const { name, avatar, description } = bot.settings;
  const ideas = [
    { icon: <SquareTerminal />, request: t("idea-look-around") },
    { icon: <FileText />, request: t("idea-write") },
    { icon: <Table />, request: t("idea-calculate") },
  ];

  return (
    <div className="greeting">
      <BotAvatar avatar={avatar} size={80} />
      <h2>{name}</h2>
      <p>{description || t("greeting")}</p>
      <Ideas bot={bot.id} ideas={ideas} />
    </div>
  );
}
