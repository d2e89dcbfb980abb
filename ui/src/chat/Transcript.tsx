import { ArrowDown } from "lucide-react";
import { type Ref, useImperativeHandle, useLayoutEffect, useMemo, useRef, useState } from "react";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import type { Place } from "../app/navigation";
import { focusMessageBox } from "../composer/focus";
import { IconButton } from "../design/IconButton";
import { useEngine } from "../engine/store";
import type { LoadedChat } from "../engine/transcript";
import { useFormats, useWords } from "../i18n/useWords";
import type { Bot, ItemId } from "../protocol";
import { useUnfolded } from "./expansion";
import { LoadFailure, Log } from "./Log";
import { markMatch, unmarkMatch } from "./markMatch";
import { Offers } from "./Offers";
import { RowView } from "./RowView";
import { showsActivity, toRows } from "./rows";
import { TurnFooter } from "./TurnFooter";
import { useFollowEnd } from "./useFollowEnd";
import { useMarkRead } from "./useMarkRead";
import { usePaging } from "./usePaging";
import "./transcript.css";
import "./steps.css";

const USUAL_ROW_PX = 64;
const DRAWN_AHEAD_PX = 400;

export interface TranscriptHandle {
  goToEnd(): void;
}

interface Props {
  ref: Ref<TranscriptHandle>;
  bot: Bot;
  chat: LoadedChat;
  /** The place to open at, if it is among the items. */
  hit: Place | null;
  loadNewest(): void;
}

export function Transcript({ ref, bot, chat, hit, loadNewest }: Props) {
  const t = useWords();
  const { dayOf } = useFormats();
  const online = useEngine((state) => state.link === "online");
  const { items, newer } = chat;
  const unfolded = useUnfolded();
  const [target] = useState(() => items.find(({ id }) => id === hit?.item));
  const rows = toRows(chat, {
    runningTurn: bot.status.turn,
    dayOf,
    isUnfolded: (turn) => turn !== null && (unfolded[turn] ?? turn === target?.turn_id),
  });
  const indexOf = (id: ItemId | undefined) => rows.findIndex(({ item }) => item.id === id);
  const [found] = useState(() => {
    const at = rows.findIndex(({ item }) => target && item.id === (target.helper ?? target.id));
    return hit && at >= 0 ? { item: rows[at]?.item.id, matched: hit.matched, at } : null;
  });
  const [focused, setFocused] = useState<ItemId>();

  const list = useRef<VirtualizerHandle>(null);
  const { scroller, atEnd, follow, keepUp, notePosition } = useFollowEnd(!found, !newer);
  const paging = usePaging(chat, rows, scroller, list);
  const shift = useChanged(items[0]?.id);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a row that grows is heard by onResize
  useLayoutEffect(keepUp, [items.length, bot.status, online]);
  useMarkRead(bot, atEnd);

  useLayoutEffect(() => {
    const box = scroller.current;
    const row = box?.querySelector(`[data-item="${found?.item}"]`);
    if (!found || !box || !row) return;
    const offset = markMatch(row, found.matched) - box.clientHeight / 3;
    list.current?.scrollToIndex(found.at, { offset });
    return unmarkMatch;
  }, [found, scroller]);

  function goToEnd() {
    if (newer) return loadNewest();
    follow(true);
    keepUp();
  }
  useImperativeHandle(ref, () => ({ goToEnd }));

  // After a good reply nothing needs mending, so the offers shrink into the line under it.
  const last = rows.find(({ atEnd }) => atEnd)?.item;
  const answered =
    bot.status.turn === null &&
    last?.kind === "assistant-text" &&
    last.state === "complete" &&
    last.text.trim() !== "";
  const offers = useMemo(() => <Offers bot={bot} compact />, [bot]);
  // A fast reply can outgrow its measured size for a moment, and must not be drawn afresh for it.
  const kept = [found?.item, focused, atEnd ? last?.id : undefined];

  return (
    <>
      <Log
        ref={scroller}
        name={bot.settings.name}
        // Rows that arrive by scrolling are not news.
        aria-live={atEnd ? "polite" : "off"}
        onScroll={() => {
          notePosition();
          paging.loadNearEdge();
        }}
        onFocus={({ target }) =>
          setFocused(Number(target.closest("[data-item]")?.getAttribute("data-item")))
        }
        onClickCapture={({ target }) => {
          // What the person opens should grow downwards from where it is.
          const opener = target instanceof Element && target.closest('[aria-expanded="false"]');
          if (opener && bot.status.turn === null) follow(false);
        }}
      >
        <Virtualizer
          ref={list}
          scrollRef={scroller}
          data={rows}
          shift={shift}
          itemSize={USUAL_ROW_PX}
          bufferSize={DRAWN_AHEAD_PX}
          keepMounted={kept.map(indexOf).filter((index) => index >= 0)}
          onResize={() => {
            keepUp();
            notePosition();
            paging.loadNearEdge();
          }}
        >
          {(row) => (
            <RowView
              key={row.item.id}
              {...row}
              bot={bot.id}
              found={row.item.id === hit?.item}
              offers={answered && row.item === last && offers}
            />
          )}
        </Virtualizer>
        <div className="transcript-end">
          {online && last && !answered && (
            <TurnFooter bot={bot} quiet={!rows.some(showsActivity)} />
          )}
        </div>
      </Log>
      <div className="over-transcript column">
        <LoadFailure failure={paging.failure} retry={paging.retry} />
        {paging.offered && (
          <button
            type="button"
            className="button pill"
            onClick={() => paging.offered && paging.load(paging.offered)}
          >
            {paging.offered === "older" ? t("load-older") : t("load-newer")}
          </button>
        )}
        {!atEnd && (
          <IconButton
            label={t("go-to-end")}
            className="to-end"
            onClick={() => {
              goToEnd();
              focusMessageBox();
            }}
          >
            <ArrowDown />
            {bot.status.unread && <span className="dot unread" />}
          </IconButton>
        )}
      </div>
    </>
  );
}

/** True for the one render in which the value is new. */
function useChanged<Value>(value: Value): boolean {
  const shown = useRef(value);
  useLayoutEffect(() => {
    shown.current = value;
  });
  return shown.current !== value;
}
