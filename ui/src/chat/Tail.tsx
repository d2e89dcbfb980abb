import { useFollowEnd } from "./useFollowEnd";

interface Props {
  text: string;
  live: boolean;
  className?: string;
}

/** A scrolling box of plain text. One that is still growing opens at its end and follows it. */
export function Tail({ text, live, className = "" }: Props) {
  const { scroller, content } = useFollowEnd(live);
  return (
    <div ref={scroller} className={`output ${className}`}>
      <div ref={content}>{text}</div>
    </div>
  );
}
