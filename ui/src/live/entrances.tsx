import { ChevronDown, ChevronUp, Globe, Hand, Monitor } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { Dialog } from "../design/Dialog";
import { FailureNote } from "../design/FailureNote";
import { IconButton } from "../design/IconButton";
import { useEngine } from "../engine/store";
import { useLoaded } from "../engine/useLoaded";
import { useWords } from "../i18n/useWords";
import type { Bot, BotId, Surface } from "../protocol";
import { closeLarge, enlarge, type Large, takeOver, useLarge } from "./control";
import "./entrances.css";

const loadViews = () => import("./views");

interface Dock {
  folded: boolean;
  /** Which to show of a bot that has both. */
  chosen: Partial<Record<BotId, Surface>>;
}

const useDock = create<Dock>()(
  persist((): Dock => ({ folded: false, chosen: {} }), {
    name: "anybot.live",
    partialize: ({ folded }) => ({ folded }),
  }),
);

export function SurfaceIcon({ surface }: { surface: Surface }) {
  return surface === "browser" ? <Globe /> : <Monitor />;
}

/** Above the message box while the bot's browser or screen runs. Folded, it has no socket. */
export function LiveDock({ bot }: { bot: Bot }) {
  const t = useWords();
  const { id, settings, status } = bot;
  const { folded, chosen } = useDock();
  const surface =
    status.live.find((one) => one === (chosen[id] ?? status.taken_over)) ?? status.live[0];
  if (!surface) return null;
  const other = status.live.find((one) => one !== surface);
  const mine = status.taken_over === surface;
  const name = t("surface-of", { name: settings.name, surface });
  const title = (
    <span className="dock-title">
      <SurfaceIcon surface={surface} />
      <strong className="ellipsis">{name}</strong>
      {mine && <span className="tag mine">{t("you-control")}</span>}
    </span>
  );
  return (
    <section className="dock" aria-label={t("live-view")} data-mine={mine} data-folded={folded}>
      <button
        type="button"
        aria-haspopup="dialog"
        title={t("enlarge")}
        onClick={() => enlarge(id, surface)}
      >
        {folded ? title : <Glance key={surface} bot={id} surface={surface} title={title} />}
      </button>
      {!mine && (
        <button type="button" className="button pill" onClick={() => takeOver(id, surface)}>
          <Hand />
          {t("take-over")}
        </button>
      )}
      {other && (
        <IconButton
          label={t("show-surface", { surface: other })}
          onClick={() => useDock.setState({ chosen: { ...chosen, [id]: other } })}
        >
          <SurfaceIcon surface={other} />
        </IconButton>
      )}
      <IconButton
        label={folded ? t("show-preview") : t("hide-preview")}
        onClick={() => useDock.setState({ folded: !folded })}
      >
        {folded ? <ChevronUp /> : <ChevronDown />}
      </IconButton>
    </section>
  );
}

function Glance(props: { bot: BotId; surface: Surface; title: ReactNode }) {
  const views = useLoaded(loadViews).value;
  if (views) return <views.Preview {...props} />;
  return (
    <>
      <span className="dock-picture" />
      {props.title}
    </>
  );
}

export function LargeView() {
  const large = useLarge();
  const bot = useEngine((state) => state.bots.find(({ id }) => id === large?.bot));
  // Left set for a bot that was removed, it would keep every preview and drop zone covered.
  useEffect(() => {
    if (large && !bot) closeLarge();
  }, [large, bot]);
  return large && bot && <OnceLoaded key={`${bot.id} ${large.surface}`} large={large} bot={bot} />;
}

function OnceLoaded({ large, bot }: { large: Large; bot: Bot }) {
  const t = useWords();
  const { value: views, failure } = useLoaded(loadViews);
  if (views) return <views.LiveDialog {...large} bot={bot} />;
  return (
    failure && (
      <Dialog title={t("live-view")} className="confirm" onClose={closeLarge}>
        <div className="dialog-body fields">
          <FailureNote failure={failure} />
          <button type="button" className="button" onClick={() => location.reload()}>
            {t("retry")}
          </button>
        </div>
      </Dialog>
    )
  );
}
