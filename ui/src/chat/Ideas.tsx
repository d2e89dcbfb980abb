import type { ReactNode } from "react";
import { draftOf, setDraft } from "../composer/drafts";
import { focusMessageBox } from "../composer/focus";
import type { BotId } from "../protocol";

interface Props {
  bot: BotId;
  ideas: { icon: ReactNode; request: string }[];
  onPick?(): void;
}

/** Things to ask a bot. Choosing one puts it in the message box. */
export function Ideas({ bot, ideas, onPick }: Props) {
  /** Takes the place of another idea, but never of the person's own words. */
  function pick(idea: string) {
    const own = draftOf(bot)
      .split("\n")
      .filter((line) => !ideas.some(({ request }) => request === line))
      .join("\n");
    setDraft(bot, own.trim() ? `${own}\n${idea}` : idea);
    onPick?.();
    focusMessageBox();
  }

  return (
    <div className="ideas">
      {ideas.map(({ icon, request }) => (
        <button key={request} type="button" onClick={() => pick(request)}>
          {icon}
          {request}
        </button>
      ))}
    </div>
  );
}
