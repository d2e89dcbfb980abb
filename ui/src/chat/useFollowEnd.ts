import { useCallback, useLayoutEffect, useRef, useState } from "react";

const NEAR_END_PX = 24;

/** Keeps `scroller` at its end as `content` grows, for as long as the person stays there. */
export function useFollowEnd(startAtEnd: boolean) {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(startAtEnd);
  const [atEnd, setAtEnd] = useState(startAtEnd);

  const goToEnd = useCallback(() => {
    following.current = true;
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, []);

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || !content.current) return;
    let lastTop = box.scrollTop;
    // Only moving up lets go. Distance alone would, whenever text outran a scroll event.
    const notePosition = () => {
      if (box.scrollHeight - box.clientHeight - box.scrollTop < NEAR_END_PX)
        following.current = true;
      else if (box.scrollTop < lastTop) following.current = false;
      lastTop = box.scrollTop;
      setAtEnd(following.current);
    };
    const sizes = new ResizeObserver(() => {
      if (following.current) goToEnd();
      notePosition();
    });
    sizes.observe(box);
    sizes.observe(content.current);
    box.addEventListener("scroll", notePosition, { passive: true });
    return () => {
      sizes.disconnect();
      box.removeEventListener("scroll", notePosition);
    };
  }, [goToEnd]);

  return { scroller, content, atEnd, goToEnd };
}
