import { memo, useEffect, useRef, useState } from "react";
import { type Coloured, highlight } from "./highlight";
import { type Passage, toPassages } from "./passages";
import "./code.css";

const MOST_COLOURED = 100_000;
/** Colours go in a little at a time, since laying out a long block's at once would stall the page. */
const RUNS_A_FRAME = 120;

export function Code({ code, language }: { code: string; language: string }) {
  const coloured = useColoured(code.slice(0, MOST_COLOURED), language);
  return (
    <code className="code">
      {toPassages(code, coloured).map((passage, position) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: passages are only ever added at the end
        <PassageView key={position} {...passage} />
      ))}
    </code>
  );
}

const PassageView = memo(
  ({ runs }: Passage) => (
    <span>
      {runs.map(([text, kind], position) =>
        kind ? (
          // biome-ignore lint/suspicious/noArrayIndexKey: as above
          <span key={position} className={kind}>
            {text}
          </span>
        ) : (
          text
        ),
      )}
    </span>
  ),
  (before, now) =>
    before.text === now.text &&
    before.runs.length === now.runs.length &&
    before.runs.every(([, kind], position) => kind === now.runs[position]?.[1]),
);

/** An order that has been overtaken by more text is skipped, so a stream builds no backlog. */
function useColoured(code: string, language: string): Coloured {
  const [coloured, setColoured] = useState<Coloured>([]);
  const latest = useRef<object | null>(null);
  useEffect(() => {
    if (!language) return;
    const order = { code, language };
    latest.current = order;
    void highlight(order, () => latest.current === order).then((runs) => runs && setColoured(runs));
    return () => {
      latest.current = null;
    };
  }, [code, language]);

  const [reach, setReach] = useState(RUNS_A_FRAME);
  const behind = reach < coloured.length;
  useEffect(() => {
    if (!behind) return;
    const frame = requestAnimationFrame(() => setReach(reach + RUNS_A_FRAME));
    return () => cancelAnimationFrame(frame);
  }, [behind, reach]);
  return coloured.slice(0, reach);
}
