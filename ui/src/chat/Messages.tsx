import { CheckCheck, Clock } from "lucide-react";
import type { ReactNode } from "react";
import { CopyButton } from "../design/CopyButton";
import { useWords } from "../i18n/useWords";
import { Markdown } from "../markdown/Markdown";
import { Clipped } from "./Clipped";
import type { ItemOf, Row } from "./rows";

const OWN_CHARACTERS = 3000;
const REPLY_CHARACTERS = 100_000;

export function OwnMessage({ item, live }: Row & { item: ItemOf<"user"> }) {
  const t = useWords();
  const waiting = live ? t("steering-waiting") : t("steering-unread");
  return (
    <div className="message own">
      <div className="bubble">
        <Clipped text={item.text} limit={OWN_CHARACTERS}>
          {(text) => <p>{text}</p>}
        </Clipped>
      </div>
      {item.steering && (
        <p className="caption">
          {item.delivered ? <CheckCheck /> : <Clock />}
          {item.delivered ? t("steering-delivered") : waiting}
        </p>
      )}
    </div>
  );
}

export function BotMessage({
  item,
  live,
  latest,
  explained,
  offers,
}: Row & { item: ItemOf<"assistant-text">; offers: ReactNode }) {
  const t = useWords();
  const { state, text, model } = item;
  if (text.trim() === "") return null;
  const finalWords = latest && !live && state !== "replaced";
  const saidByNotice = explained && (state === "stopped" || state === "interrupted");
  const marked = state !== "complete" && state !== "streaming" && !saidByNotice;
  return (
    <div className="message" data-state={state} aria-busy={state === "streaming"}>
      <div className="bubble">
        <Clipped text={text} limit={REPLY_CHARACTERS}>
          {(shown) => <Markdown text={shown} />}
        </Clipped>
      </div>
      {(finalWords || marked) && (
        <div className="caption">
          {finalWords && <CopyButton text={text} />}
          {offers}
          {finalWords && <span className="ellipsis">{model}</span>}
          {marked && <span className="mark">{t(`text-${state}`)}</span>}
        </div>
      )}
    </div>
  );
}
