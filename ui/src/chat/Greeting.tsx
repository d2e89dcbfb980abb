import { FileText, SquareTerminal, Table } from "lucide-react";
import { BotAvatar } from "../avatar/BotAvatar";
import { draftOf, setDraft } from "../composer/drafts";
import { focusMessageBox } from "../composer/focus";
import { useWords } from "../i18n/useWords";
import type { Bot } from "../protocol";

/** An empty chat: who this is, and three things to try. */
export function Greeting({ bot }: { bot: Bot }) {
  const t = useWords();
  const { name, avatar, description } = bot.settings;
  const ideas = [
    { icon: <SquareTerminal />, request: t("idea-look-around") },
    { icon: <FileText />, request: t("idea-write") },
    { icon: <Table />, request: t("idea-calculate") },
  ];

  /** Takes the place of another idea, but never of the person's own words. */
  function pick(idea: string) {
    const own = draftOf(bot.id)
      .split("\n")
      .filter((line) => !ideas.some(({ request }) => request === line))
      .join("\n");
    setDraft(bot.id, own.trim() ? `${own}\n${idea}` : idea);
    focusMessageBox();
  }

  return (
    <div className="greeting">
      <BotAvatar avatar={avatar} size={80} />
      <h2>{name}</h2>
      <p>{description || t("greeting")}</p>
      <div className="ideas">
        {ideas.map(({ icon, request }) => (
          <button key={request} type="button" onClick={() => pick(request)}>
            {icon}
            {request}
          </button>
        ))}
      </div>
    </div>
  );
}
