import { X } from "lucide-react";
import { type Ref, useEffect, useRef } from "react";
import { openChat, type Place, useNavigation } from "../app/navigation";
import { defaultAvatar } from "../avatar/drawings";
import { Composer } from "../composer/Composer";
import { DropZone } from "../composer/DropZone";
import { FailureNote } from "../design/FailureNote";
import { IconButton } from "../design/IconButton";
import { forgetChat, loadAround, loadNewest, reload } from "../engine/history";
import { setTrouble, useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import { LiveDock } from "../live/entrances";
import type { Bot, BotId } from "../protocol";
import { ChatHeader } from "./ChatHeader";
import { forgetUnfolded } from "./expansion";
import { Greeting } from "./Greeting";
import { LoadFailure, Log } from "./Log";
import { Transcript, type TranscriptHandle } from "./Transcript";
import "./chat.css";

export function Chat({ bot }: { bot: Bot }) {
  const t = useWords();
  const { id, settings } = bot;
  const trouble = useEngine((state) => state.troubles[id]);
  const transcript = useRef<TranscriptHandle>(null);
  return (
    <main className="chat" data-colour={(settings.avatar ?? defaultAvatar).colour}>
      <ChatHeader bot={bot} />
      <History bot={bot} transcript={transcript} />
      <div className="chat-bottom column">
        <LiveDock bot={bot} />
        <FailureNote failure={trouble}>
          <IconButton
            label={t("close")}
            className="small"
            onClick={() => setTrouble(id, undefined)}
          >
            <X />
          </IconButton>
        </FailureNote>
        <Composer bot={bot} onSend={() => transcript.current?.goToEnd()} />
      </div>
      <DropZone bot={bot} />
    </main>
  );
}

/** Apart from the rest of the chat, which a streaming reply need not redraw. */
function History({ bot, transcript }: { bot: Bot; transcript: Ref<TranscriptHandle> }) {
  const t = useWords();
  const { id, settings } = bot;
  const chat = useEngine((state) => (state.chat?.bot === id ? state.chat : null));
  const online = useEngine((state) => state.link === "online");
  const loads = useEngine((state) => state.loads);
  const hit = useNavigation((state) => (state.hit?.bot === id ? state.hit : null));
  const { run, failure } = useAction();

  const opened = useRef<Place | null>(undefined);
  useEffect(() => forgetChat, []);
  useEffect(() => {
    const moved = opened.current !== hit;
    opened.current = hit;
    if (loads > 0) void run(() => load(id, hit, moved));
  }, [id, hit, loads, run]);

  return (
    <>
      {chat?.items[0] ? (
        <Transcript
          key={chat.visit}
          ref={transcript}
          bot={bot}
          chat={chat}
          hit={hit}
          loadNewest={() => (hit ? openChat(id) : run(() => loadNewest(id)))}
        />
      ) : (
        <Log name={settings.name} aria-busy={!chat}>
          {chat && <Greeting bot={bot} />}
          {!chat && !failure && online && <p className="chat-loading">{t("loading")}</p>}
        </Log>
      )}
      <div className="over-transcript column">
        <LoadFailure
          failure={online ? failure : null}
          retry={() => run(() => load(id, hit, true))}
        />
      </div>
    </>
  );
}

function load(bot: BotId, hit: Place | null, afresh: boolean): Promise<void> {
  const { chat } = useEngine.getState();
  if (!afresh && chat?.bot === bot) return reload(chat);
  forgetUnfolded();
  return hit ? loadAround(bot, hit.item) : loadNewest(bot);
}
