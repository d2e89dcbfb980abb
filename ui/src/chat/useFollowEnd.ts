import { useCallback, useRef, useState } from "react";

const NEAR_END_PX = 24;

/**
 * Keeps `scroller` at its end for as long as the person stays there. Call `keepUp` when its content
 * may have grown. While the end is not `reachable`, the bottom is only where loading has got to.
 */
export function useFollowEnd(startAtEnd: boolean, reachable = true) {
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(startAtEnd);
  const lastTop = useRef(0);
  const [atEnd, setAtEnd] = useState(startAtEnd);

  const follow = useCallback((wanted: boolean) => {
    following.current = wanted;
    setAtEnd(wanted);
  }, []);

  const keepUp = useCallback(() => {
    const box = scroller.current;
    if (!box || !following.current) return;
    box.scrollTop = box.scrollHeight;
    lastTop.current = box.scrollTop;
  }, []);

  // Only moving up lets go. Distance alone would, whenever text outran a scroll event.
  function notePosition() {
    const box = scroller.current;
    if (!box) return;
    const left = box.scrollHeight - box.clientHeight - box.scrollTop;
    if (!reachable || (box.scrollTop < lastTop.current && left > 1)) follow(false);
    else if (left <= 1 || (box.scrollTop > lastTop.current && left < NEAR_END_PX)) follow(true);
    lastTop.current = box.scrollTop;
  }

  return { scroller, atEnd, follow, keepUp, notePosition };
}
