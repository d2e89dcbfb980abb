import { ArrowUp, Square } from "lucide-react";
import { type KeyboardEvent, type RefObject, useEffect, useLayoutEffect, useRef } from "react";
import { callInChat } from "../engine/client";
import { useWords } from "../i18n/useWords";
import type { Bot } from "../protocol";
import { sendDraft, setDraft, useDraft } from "./drafts";
import { MESSAGE_BOX } from "./focus";
import { keyAction } from "./keys";
import "./composer.css";

interface Props {
  bot: Bot;
  box: RefObject<HTMLTextAreaElement | null>;
  onSend(): void;
}

export function Composer({ bot, box, onSend }: Props) {
  const t = useWords();
  const draft = useDraft(bot.id);
  const committedAt = useRef(Number.NEGATIVE_INFINITY);
  const blank = draft.trim() === "";
  const working = bot.status.turn !== null;
  const placeholder = t("message-placeholder", { name: bot.settings.name });

  useEffect(() => {
    // On a phone, focus would raise the keyboard over the chat.
    if (!matchMedia("(pointer: coarse)").matches) box.current?.focus();
  }, [box]);

  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.height = "";
    if (draft) box.current.style.height = `${box.current.scrollHeight}px`;
  }, [box, draft]);

  function send() {
    box.current?.focus();
    if (blank) return;
    void sendDraft(bot.id);
    onSend();
  }

  function stop() {
    box.current?.focus();
    void callInChat("stop", { bot: bot.id });
  }

  function onKeyDown(event: KeyboardEvent) {
    const action = keyAction(event.nativeEvent, committedAt.current);
    if (action !== "pass") event.preventDefault();
    if (action === "send") send();
  }

  return (
    <div className="composer">
      <textarea
        ref={box}
        id={MESSAGE_BOX}
        rows={1}
        aria-label={placeholder}
        placeholder={placeholder}
        enterKeyHint="send"
        value={draft}
        onChange={(event) => setDraft(bot.id, event.target.value)}
        onCompositionEnd={(event) => {
          committedAt.current = event.timeStamp;
        }}
        onKeyDown={onKeyDown}
      />
      {working && (
        <button
          type="button"
          className={blank ? "round stop" : "round stop secondary"}
          aria-label={t("stop")}
          title={t("stop")}
          onClick={stop}
        >
          <Square />
        </button>
      )}
      {!(working && blank) && (
        <button
          type="button"
          className="round"
          aria-label={t("send")}
          title={t("send")}
          disabled={blank}
          onClick={send}
        >
          <ArrowUp />
        </button>
      )}
    </div>
  );
}
