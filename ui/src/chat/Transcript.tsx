import { memo, type ReactNode, type RefObject, useEffect, useLayoutEffect, useRef } from "react";
import { FailureNote } from "../design/FailureNote";
import { loadOlder } from "../engine/client";
import { useEngine } from "../engine/store";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import type { Bot, BotId, ItemId, Page } from "../protocol";
import { BotMessage, OwnMessage } from "./Messages";
import { NoticeLine } from "./NoticeLine";
import { Offers } from "./Offers";
import { type Row, showsActivity, toRows } from "./rows";
import { Thinking } from "./Thinking";
import { ToolLine } from "./ToolLine";
import { TurnFooter } from "./TurnFooter";
import "./transcript.css";
import "./steps.css";

type Scroller = RefObject<HTMLElement | null>;

export function Transcript({ bot, chat, scroller }: { bot: Bot; chat: Page; scroller: Scroller }) {
  const online = useEngine((state) => state.link === "online");
  const rows = toRows(chat.items, bot.status.turn);
  const first = chat.items[0]?.id;
  const last = chat.items.at(-1);
  // After a good reply nothing needs mending, so the offers shrink into the line under it.
  const answered =
    bot.status.turn === null &&
    last?.kind === "assistant-text" &&
    last.state === "complete" &&
    last.text.trim() !== "";
  useKeepPlace(scroller, first);
  return (
    <>
      {chat.more && online && first !== undefined && (
        <Older key={first} bot={bot.id} before={first} scroller={scroller} />
      )}
      {rows.map((row) => (
        <RowView
          key={row.item.id}
          {...row}
          offers={answered && row.item === last && <Offers bot={bot} compact />}
        />
      ))}
      {online && !answered && <TurnFooter bot={bot} quiet={!rows.some(showsActivity)} />}
    </>
  );
}

/** Memoised, so that a streaming reply redraws no other row. */
const RowView = memo(({ offers, ...row }: Row & { offers: ReactNode }) => {
  const { item } = row;
  switch (item.kind) {
    case "user":
      return <OwnMessage {...row} item={item} />;
    case "assistant-text":
      return <BotMessage {...row} item={item} offers={offers} />;
    case "thinking":
      return <Thinking item={item} />;
    case "tool-call":
      return <ToolLine item={item} />;
    case "notice":
      return <NoticeLine {...row} item={item} />;
  }
});

/** Loads the page above as the person nears it. */
function Older({ bot, before, scroller }: { bot: BotId; before: ItemId; scroller: Scroller }) {
  const t = useWords();
  const edge = useRef<HTMLDivElement>(null);
  const { run, busy, failure } = useAction();
  useEffect(() => {
    const nearing = new IntersectionObserver(
      (entries) => entries.at(-1)?.isIntersecting && run(() => loadOlder(bot, before)),
      { root: scroller.current, rootMargin: "400px 0px 0px" },
    );
    if (edge.current) nearing.observe(edge.current);
    return () => nearing.disconnect();
  }, [bot, before, scroller, run]);
  return (
    <div ref={edge} className="older">
      {busy && <span className="spinner" role="img" aria-label={t("loading")} />}
      <FailureNote failure={failure} />
    </div>
  );
}

/** Holds the text still when a page is put above it. WebKit has no scroll anchoring of its own. */
function useKeepPlace(scroller: Scroller, first: ItemId | undefined): void {
  const shownFirst = useRef(first);
  const box = scroller.current;
  // Measured while rendering, which is the last moment before the page goes in.
  const fromEnd = box && first !== shownFirst.current ? box.scrollHeight - box.scrollTop : null;
  useLayoutEffect(() => {
    shownFirst.current = first;
    if (box && fromEnd !== null) box.scrollTop = box.scrollHeight - fromEnd;
  });
}
