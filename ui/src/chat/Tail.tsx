import { useLayoutEffect } from "react";
import { scrollable } from "../design/scrollable";
import { useFollowEnd } from "./useFollowEnd";

interface Props {
  text: string;
  live: boolean;
  className?: string;
}

/** A scrolling box of plain text. One that is still growing opens at its end and follows it. */
export function Tail({ text, live, className = "" }: Props) {
  const { scroller, keepUp, notePosition } = useFollowEnd(live);
  useLayoutEffect(keepUp);
  return (
    <div ref={scroller} className={`output ${className}`} {...scrollable} onScroll={notePosition}>
      {text}
    </div>
  );
}
