import { ArrowDown, X } from "lucide-react";
import { useEffect, useRef } from "react";
import { defaultAvatar } from "../avatar/drawings";
import { Composer } from "../composer/Composer";
import { setDraft } from "../composer/drafts";
import { FailureNote } from "../design/FailureNote";
import { loadNewest, showChat } from "../engine/client";
import { setTrouble, useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { Bot } from "../protocol";
import { ChatHeader } from "./ChatHeader";
import { Greeting } from "./Greeting";
import { Transcript } from "./Transcript";
import { useFollowEnd } from "./useFollowEnd";
import "./chat.css";

export function Chat({ bot }: { bot: Bot }) {
  const t = useWords();
  const { id, settings } = bot;
  const chat = useEngine((state) => state.chats[id]);
  const trouble = useEngine((state) => state.troubles[id]);
  const online = useEngine((state) => state.link === "online");
  const loads = useEngine((state) => state.loads);
  const { scroller, content, atEnd, goToEnd } = useFollowEnd(true);
  const box = useRef<HTMLTextAreaElement>(null);
  const { run, failure } = useAction();

  useEffect(() => showChat(id), [id]);
  useEffect(() => {
    if (loads > 0) void run(() => loadNewest(id));
  }, [id, loads, run]);

  function suggest(request: string) {
    setDraft(id, request);
    box.current?.focus();
  }

  return (
    <main className="chat" data-colour={(settings.avatar ?? defaultAvatar).colour}>
      <ChatHeader bot={bot} />
      <div
        ref={scroller}
        className="chat-scroller"
        role="log"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what has focus
        tabIndex={0}
        aria-label={settings.name}
        aria-busy={!chat}
      >
        <div ref={content} className="transcript column">
          {!chat && !failure && online && <p className="chat-loading">{t("loading")}</p>}
          {chat?.items.length === 0 && <Greeting bot={bot} onPick={suggest} />}
          {chat?.items[0] && <Transcript bot={bot} chat={chat} scroller={scroller} />}
          {online && (
            <FailureNote failure={failure}>
              <button
                type="button"
                className="button pill"
                onClick={() => run(() => loadNewest(id))}
              >
                {t("retry")}
              </button>
            </FailureNote>
          )}
        </div>
      </div>
      <div className="chat-bottom column">
        {!atEnd && (
          <button
            type="button"
            className="icon-button to-end"
            aria-label={t("go-to-end")}
            onClick={goToEnd}
          >
            <ArrowDown />
          </button>
        )}
        <FailureNote failure={trouble}>
          <button
            type="button"
            className="icon-button small"
            aria-label={t("close")}
            onClick={() => setTrouble(id, undefined)}
          >
            <X />
          </button>
        </FailureNote>
        <Composer bot={bot} box={box} onSend={goToEnd} />
      </div>
    </main>
  );
}
