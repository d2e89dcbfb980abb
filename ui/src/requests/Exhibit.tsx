import { useLayoutEffect, useRef, useState } from "react";
import { Diff } from "../chat/Diff";
import { Exact } from "../design/Exact";
import { scrollable } from "../design/scrollable";
import { useWords } from "../i18n/useWords";

/** The thing itself. It says when some is out of sight, since blank lines could hide the rest. */
export function Exhibit({ text, block, diff }: { text: string; block?: boolean; diff?: string }) {
  const t = useWords();
  const frame = useRef<HTMLDivElement>(null);
  const [overflows, setOverflows] = useState(false);
  useLayoutEffect(() => {
    const boxes = [...(frame.current?.querySelectorAll(".output") ?? [])];
    const measure = () => setOverflows(boxes.some((box) => box.scrollHeight > box.clientHeight));
    const observer = new ResizeObserver(measure);
    for (const box of boxes) observer.observe(box);
    measure();
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={frame} className="exhibit">
      <div className="output" {...scrollable}>
        <Exact text={text} block={block} />
      </div>
      {diff && <Diff diff={diff} />}
      {overflows && <p className="hint">{t("scroll-for-all")}</p>}
    </div>
  );
}
