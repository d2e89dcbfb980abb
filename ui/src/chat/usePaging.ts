import { type RefObject, useEffect, useRef, useState } from "react";
import type { VirtualizerHandle } from "virtua";
import { type Failure, failureOf } from "../engine/failure";
import { loadNewer, loadOlder, trimChat } from "../engine/history";
import { useEngine } from "../engine/store";
import type { LoadedChat } from "../engine/transcript";

const LOAD_WITHIN_PX = 600;

/** Loads a page as the reader nears either end of what is loaded, and lets go of the far end. */
export function usePaging(
  { bot, items, older, newer }: LoadedChat,
  scroller: RefObject<HTMLElement | null>,
  list: RefObject<VirtualizerHandle | null>,
) {
  const online = useEngine((state) => state.link === "online");
  const loading = useRef(false);
  const [pages, setPages] = useState(0);
  const [failure, setFailure] = useState<Failure | null>(null);

  function loadNearEdge() {
    const box = scroller.current;
    const [first, last] = [items[0], items.at(-1)];
    if (!box || !first || !last || !list.current?.viewportSize) return;
    if (!online || failure || loading.current) return;
    const below = box.scrollHeight - box.clientHeight - box.scrollTop;
    const load =
      (older && box.scrollTop < LOAD_WITHIN_PX && loadOlder(bot, first.id)) ||
      (newer && below < LOAD_WITHIN_PX && loadNewer(bot, last.id));
    if (!load) return;
    loading.current = true;
    load
      .catch((error) => setFailure(failureOf(error)))
      .finally(() => {
        loading.current = false;
        // The reader may have reached the new edge meanwhile, so look again.
        setPages(pages + 1);
      });
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: measuring for each piece of a reply would be dear
  useEffect(() => {
    const box = scroller.current;
    if (box && list.current?.viewportSize) trimChat(bot, list.current.findItemIndex(box.scrollTop));
    loadNearEdge();
  }, [items.length, pages, online, failure]);

  return { loadNearEdge, failure, retry: () => setFailure(null) };
}
