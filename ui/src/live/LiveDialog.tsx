import { Hand, Lock, X } from "lucide-react";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "react";
import { BotAvatar } from "../avatar/BotAvatar";
import { FailureNote } from "../design/FailureNote";
import { IconButton } from "../design/IconButton";
import { useModal } from "../design/useModal";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { Bot, LiveInput } from "../protocol";
import { ApprovalPill } from "../requests/ApprovalPill";
import { BrowserBar } from "./BrowserBar";
import { closeLarge, handBack, type Large, takeOver } from "./control";
import { drive, LONGEST_PASTE } from "./drive";
import { PageDialog } from "./PageDialog";
import { useFeed } from "./useFeed";
import "./large.css";

const REST_MS = 16;

/** It never closes by itself: the rest of a password would go on into the message box. */
export function LiveDialog({ bot, surface, taking, failure }: Omit<Large, "bot"> & { bot: Bot }) {
  const t = useWords();
  const titleId = useId();
  const { id, settings, status } = bot;
  const names = { name: settings.name, surface };
  const online = useEngine((state) => state.link === "online");
  const holder = useEngine((state) => state.bots.find((one) => one.status.holds_screen));
  const running = status.live.includes(surface);
  const mine = online && status.taken_over === surface;
  const { canvas, page, showing, send } = useFeed(id, surface, {
    wanted: running,
    restMs: REST_MS,
  });
  const modal = useModal();
  const keyboard = useRef<HTMLTextAreaElement>(null);
  const switcher = useRef<HTMLButtonElement>(null);
  const handing = useAction();
  const [pasteFits, setPasteFits] = useState(true);

  // A layout effect, so that a held button is released before the socket closes.
  useLayoutEffect(() => {
    if (!mine || !canvas.current || !keyboard.current) return;
    return drive({
      canvas: canvas.current,
      keyboard: keyboard.current,
      send,
      onLeave: () => switcher.current?.focus(),
      onText: setPasteFits,
    });
  }, [mine, canvas, send]);

  // A second tab at that address may be a pop-up that its opener has written into.
  const blank = page.tabs.length === 1 && page.tabs[0]?.url === "about:blank";
  const asked = page.dialog !== null;
  useEffect(() => {
    if (!mine || asked) return;
    const address = blank && modal.current?.querySelector<HTMLElement>(".live-bar > input");
    (address || keyboard.current)?.focus({ preventScroll: true });
  }, [mine, asked, blank, modal]);

  function act(input?: LiveInput) {
    if (input) send(input);
    keyboard.current?.focus({ preventScroll: true });
  }

  function switchControl(clicks: number) {
    // The second half of a double click would undo the first.
    if (taking || handing.busy || clicks > 1) return;
    if (mine) void handing.run(() => handBack(id).then(closeLarge));
    else void takeOver(id, surface);
  }

  const held = mine && holder && ({ code: "screen-held", name: holder.settings.name } as const);
  const trouble = failure ?? handing.failure ?? (held || null);
  const stopped = online && !running && !taking;
  return (
    <dialog
      ref={modal}
      className="dialog live"
      aria-labelledby={titleId}
      data-mine={mine}
      tabIndex={-1}
      onClose={closeLarge}
    >
      <header>
        <BotAvatar avatar={settings.avatar} size={28} />
        <div>
          <h2 id={titleId} className="ellipsis">
            {t("surface-of", names)}
          </h2>
          <p className="ellipsis" role="status">
            {mine && t("you-control")}
            {!mine && (taking ? t("taking-over") : running && t("bot-controls", names))}
          </p>
        </div>
        {mine && <ApprovalPill bot={id} />}
        <button
          ref={switcher}
          type="button"
          className="button primary"
          aria-disabled={taking || handing.busy}
          onClick={({ detail }) => switchControl(detail)}
        >
          {!mine && <Hand />}
          {mine ? t("hand-back") : t("take-over")}
        </button>
        <IconButton label={t("close")} onClick={closeLarge}>
          <X />
        </IconButton>
      </header>
      <Reason bot={bot} surface={surface} />
      {surface === "browser" && (
        <BrowserBar bot={id} tabs={running ? page.tabs : []} mine={mine} act={act} />
      )}
      <div className="stage" data-showing={showing && !(blank && mine)}>
        <canvas ref={canvas} role="img" aria-label={t("live-view")} />
        {mine && (
          <textarea
            ref={keyboard}
            rows={1}
            wrap="off"
            aria-label={t("remote-keyboard", names)}
            aria-describedby={`${titleId}-help`}
            autoComplete="off"
            autoCapitalize="off"
            autoCorrect="off"
            spellCheck={false}
          />
        )}
        {!showing && !trouble && (
          <p className="stage-note">
            {stopped ? t("surface-closed", names) : online ? t("connecting") : t("reconnecting")}
          </p>
        )}
        {showing && blank && mine && <p className="stage-note">{t("empty-browser", names)}</p>}
        {running && page.dialog && <PageDialog dialog={page.dialog} mine={mine} act={act} />}
        <FailureNote failure={trouble} />
      </div>
      <footer id={`${titleId}-help`}>
        <Lock />
        <p>{mine ? t("typing-is-private", names) : t("only-watching", names)}</p>
        {mine && !pasteFits && <p role="alert">{t("paste-too-long", { limit: LONGEST_PASTE })}</p>}
        {mine && (
          <p className="way-out">
            <kbd>Shift + Esc</kbd> {t("way-out")}
          </p>
        )}
      </footer>
    </dialog>
  );
}

/** What the bot has asked the person to do here. */
function Reason({ bot, surface }: { bot: Bot; surface: Large["surface"] }) {
  const t = useWords();
  const subject = useEngine(
    (state) =>
      state.requests.find((one) => one.bot === bot.id && one.ask.subject.type === "take-over")?.ask
        .subject,
  );
  if (subject?.type !== "take-over" || subject.surface !== surface) return null;
  return (
    <p className="live-reason" title={subject.reason}>
      <strong>{t("bot-asks", { name: bot.settings.name })}</strong>
      <bdi>{subject.reason}</bdi>
    </p>
  );
}
