import { Plug } from "lucide-react";
import { BotAvatar } from "../avatar/BotAvatar";
import { ComputerIcon, wordComputer } from "../computers/names";
import { useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import { SurfaceIcon } from "../live/entrances";
import type { Ask, BotId } from "../protocol";

interface Props {
  id: string;
  bot: BotId;
  ask: Ask;
  /** How many other requests are in line. */
  behind?: number;
}

/** Who asks for what, and on which computer. */
export function Question({ id, bot, ask: { subject, computer }, behind = 0 }: Props) {
  const t = useWords();
  const settings = useEngine((state) => state.bots.find(({ id }) => id === bot)?.settings);
  const asker = {
    bot: settings?.name ?? "",
    tool: subject.type === "app" ? subject.tool : "",
    profile: subject.type === "profile" ? (subject.name ?? t("default-profile")) : "",
  };
  const surface =
    subject.type === "take-over"
      ? subject.surface
      : subject.type === "profile" || subject.type === "submit"
        ? "browser"
        : null;
  // With no diff, the step may only be reading the file.
  const question =
    subject.type === "change" && !subject.diff
      ? t("ask-about-file", asker)
      : t(`question-${subject.type}`, asker);
  return (
    <div className="question">
      <BotAvatar avatar={settings?.avatar ?? null} size={40} />
      <div id={id}>
        <h2>{question}</h2>
        {surface && (
          <p>
            <SurfaceIcon surface={surface} />
            {t("surface-of", { name: asker.bot, surface })}
          </p>
        )}
        {subject.type === "server-tool" && (
          <p>
            <Plug />
            {t("server-named", { name: subject.server })}
          </p>
        )}
        {!surface && subject.type !== "app" && subject.type !== "server-tool" && (
          <p>
            <ComputerIcon computer={computer} />
            {wordComputer(t, computer)}
          </p>
        )}
      </div>
      {behind > 0 && <span className="tag">{t("requests-behind", { count: behind })}</span>}
    </div>
  );
}
