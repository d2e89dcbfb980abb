import { ArrowDownLeft, ArrowUpRight } from "lucide-react";
import { openChat } from "../app/navigation";
import { BotAvatar } from "../avatar/BotAvatar";
import { useEngine } from "../engine/store";
import { FileCard } from "../files/FileCard";
import { useFormats, useWords } from "../i18n/useWords";
import { Markdown } from "../markdown/Markdown";
import type { BotId } from "../protocol";
import { Clipped } from "./Clipped";
import type { ItemOf, Row } from "./rows";

const CHARACTERS = 1200;

/** A message to or from another bot. */
export function BotToBot({ bot, item, call }: Row & { bot: BotId; item: ItemOf<"send-message"> }) {
  const t = useWords();
  const formats = useFormats();
  const other = useEngine((state) => state.bots.find(({ id }) => id === item.bot)?.settings);
  const name = other?.name ?? item.name;
  const sent = item.direction === "sent";
  const heading = (
    <>
      {sent ? <ArrowUpRight /> : <ArrowDownLeft />}
      {other && <BotAvatar avatar={other.avatar} size={18} />}
      <span className="ellipsis">{sent ? t("sent-to", { name }) : t("sent-by", { name })}</span>
    </>
  );
  // The files are copies, on the computer of the bot that received them.
  const holder = sent ? item.bot : bot;
  return (
    <div className="message between-bots" data-direction={item.direction}>
      {other ? (
        <button
          type="button"
          className="caption"
          title={t("open-chat", { name })}
          onClick={() => openChat(item.bot)}
        >
          {heading}
        </button>
      ) : (
        <p className="caption">{heading}</p>
      )}
      {item.text.trim() !== "" && (
        <div className="bubble" data-colour={other?.avatar?.colour}>
          <Clipped item={item} limit={CHARACTERS}>
            {(shown) => <Markdown text={shown} />}
          </Clipped>
        </div>
      )}
      {item.attachments.length > 0 && (
        <ul className="file-list">
          {item.attachments.map(({ path, bytes }) => (
            <FileCard key={path} bot={holder} path={path} note={formats.bytes(bytes)} />
          ))}
        </ul>
      )}
      {call?.state === "running" && (
        <p className="caption">
          <span className="spinner" />
          {t("awaiting-bot", { name })}
        </p>
      )}
      {call?.state === "failed" && <p className="caption failed">{t("bot-failed", { name })}</p>}
    </div>
  );
}
