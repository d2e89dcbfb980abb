import { type RefObject, useEffect, useRef, useState } from "react";
import type { VirtualizerHandle } from "virtua";
import { type Failure, failureOf } from "../engine/failure";
import { loadNewer, loadOlder, trimChat } from "../engine/history";
import { useEngine } from "../engine/store";
import { type LoadedChat, MANY_ITEMS } from "../engine/transcript";
import type { Row } from "./rows";

const LOAD_WITHIN_PX = 600;
const ITEMS_BY_HAND = 500;

type End = "older" | "newer";

/** Loads a page as the reader nears either end of what is loaded, and lets go of the far end. */
export function usePaging(
  { bot, items, older, newer }: LoadedChat,
  rows: Row[],
  scroller: RefObject<HTMLElement | null>,
  list: RefObject<VirtualizerHandle | null>,
) {
  const online = useEngine((state) => state.link === "online");
  const loading = useRef<End | null>(null);
  const [pages, setPages] = useState(0);
  const [failure, setFailure] = useState<Failure | null>(null);
  const [offered, setOffered] = useState<End | false>(false);
  // So many items in so few rows would never fill the screen, so the person asks for each page.
  const byHand = items.length >= MANY_ITEMS;

  function load(end: End) {
    const edge = end === "older" ? items[0] : items.at(-1);
    if (!edge || !online || failure || loading.current) return;
    loading.current = end;
    (end === "older" ? loadOlder : loadNewer)(bot, edge.id, byHand ? ITEMS_BY_HAND : undefined)
      .catch((error) => setFailure(failureOf(error)))
      .finally(() => {
        loading.current = null;
        // The reader may have reached the new edge meanwhile, so look again.
        setPages(pages + 1);
      });
  }

  function loadNearEdge() {
    const box = scroller.current;
    if (!box || !list.current?.viewportSize) return;
    const below = box.scrollHeight - box.clientHeight - box.scrollTop;
    const near =
      (older && box.scrollTop < LOAD_WITHIN_PX && "older") ||
      (newer && below < LOAD_WITHIN_PX && "newer");
    setOffered(byHand && near);
    if (near && !byHand) load(near);
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: measuring for each piece of a reply would be dear
  useEffect(() => {
    const box = scroller.current;
    if (box && list.current?.viewportSize) {
      trimChat(bot, {
        rows: rows.map(({ item }) => item.id),
        at: list.current.findItemIndex(box.scrollTop),
        upwards: loading.current === "older",
      });
    }
    loadNearEdge();
  }, [items.length, pages, online, failure]);

  return { loadNearEdge, offered, load, failure, retry: () => setFailure(null) };
}
