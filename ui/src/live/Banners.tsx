import { Hand, MousePointer2 } from "lucide-react";
import { openChat } from "../app/navigation";
import { call } from "../engine/client";
import { failureOf } from "../engine/failure";
import { setTrouble, useEngine } from "../engine/store";
import { useWords } from "../i18n/useWords";
import type { Bot, BotId } from "../protocol";
import { enlarge, handBack, useLarge } from "./control";

/** Across the window, whichever chat is open, for as long as somebody has another's controls. */
export function Banners() {
  const online = useEngine((state) => state.link === "online");
  const bots = useEngine((state) => state.bots);
  return online && bots.map((bot) => <BannersOf key={bot.id} {...bot} />);
}

function BannersOf({ id, settings: { name }, status: { taken_over, holds_screen } }: Bot) {
  const t = useWords();
  const inSight = useLarge((large) => large?.bot === id && large.surface === taken_over);
  return (
    <>
      {holds_screen && (
        <div className="banner holding" role="status">
          <MousePointer2 />
          <p>{t("holds-screen", { name })}</p>
          <button
            type="button"
            className="button pill destructive"
            onClick={() => showRefusal(id, call("stop", { bot: id }))}
          >
            {t("stop")}
          </button>
        </div>
      )}
      {taken_over && !inSight && (
        <div className="banner" role="status">
          <Hand />
          <p>{t("still-in-control", { name, surface: taken_over })}</p>
          <button type="button" className="button pill" onClick={() => enlarge(id, taken_over)}>
            {t("return-to-it")}
          </button>
          <button
            type="button"
            className="button pill primary"
            onClick={() => showRefusal(id, handBack(id))}
          >
            {t("hand-back")}
          </button>
        </div>
      )}
    </>
  );
}

/** A refusal shows in that bot's chat, which may not be the open one. */
function showRefusal(bot: BotId, request: Promise<unknown>): void {
  request.catch((error) => {
    setTrouble(bot, failureOf(error));
    openChat(bot);
  });
}
