import { CheckCheck, Clock } from "lucide-react";
import type { ReactNode } from "react";
import { CopyButton } from "../design/CopyButton";
import { useFormats, useWords } from "../i18n/useWords";
import { Markdown } from "../markdown/Markdown";
import type { BotId, Usage } from "../protocol";
import { Clipped } from "./Clipped";
import { Attachments } from "./Files";
import type { ItemOf, Row } from "./rows";

const OWN_CHARACTERS = 3000;
const REPLY_CHARACTERS = 100_000;

export function OwnMessage({ bot, item, live }: Row & { bot: BotId; item: ItemOf<"user"> }) {
  const t = useWords();
  const waiting = live ? t("steering-waiting") : t("steering-unread");
  return (
    <div className="message own">
      <Attachments bot={bot} item={item} />
      {item.text.trim() !== "" && (
        <div className="bubble">
          <Clipped item={item} limit={OWN_CHARACTERS}>
            {(text) => <p>{text}</p>}
          </Clipped>
        </div>
      )}
      {item.steering && (
        <p className="caption">
          {item.delivered ? <CheckCheck /> : <Clock />}
          {item.delivered ? t("steering-delivered") : waiting}
        </p>
      )}
    </div>
  );
}

type ReplyProps = Row & { item: ItemOf<"assistant-text">; offers: ReactNode };

export function BotMessage({ item, live, latest, explained, usage, offers }: ReplyProps) {
  const t = useWords();
  const { state, text, model } = item;
  if (text.trim() === "") return null;
  const finalWords = latest && !live && state !== "replaced";
  const saidByNotice = explained && (state === "stopped" || state === "interrupted");
  const marked = state !== "complete" && state !== "streaming" && !saidByNotice;
  return (
    <div className="message" data-state={state} aria-busy={state === "streaming"}>
      <div className="bubble">
        <Clipped item={item} limit={REPLY_CHARACTERS}>
          {(shown) => <Markdown text={shown} />}
        </Clipped>
      </div>
      {(finalWords || marked) && (
        <div className="caption">
          {finalWords && <CopyButton text={text} />}
          {offers}
          {finalWords && <span className="ellipsis">{model}</span>}
          {finalWords && usage && <Cost usage={usage} />}
          {marked && <span className="mark">{t(`text-${state}`)}</span>}
        </div>
      )}
    </div>
  );
}

function Cost({
  usage: { input_tokens, cached_tokens, output_tokens, dollars },
}: {
  usage: Usage;
}) {
  const t = useWords();
  const formats = useFormats();
  const tokens = { input: input_tokens, cached: cached_tokens, output: output_tokens };
  return (
    <span className="cost" title={t("turn-tokens", tokens)}>
      {dollars === null ? t("cost-unknown") : formats.dollars(dollars)}
    </span>
  );
}
