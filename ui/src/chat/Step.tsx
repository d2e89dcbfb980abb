import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import type { ItemId } from "../protocol";
import { useExpansion } from "./expansion";

interface Props {
  item: ItemId;
  line: ReactNode;
  /** Always in sight, under the line. */
  note?: ReactNode;
  children: ReactNode;
}

/** One quiet line that expands. What is inside costs nothing until it is opened. */
export function Step({ item, line, note, children }: Props) {
  const [level, expand] = useExpansion(item);
  const open = level > 0;
  return (
    <div className="step">
      <button type="button" aria-expanded={open} onClick={() => expand(open ? 0 : 1)}>
        {line}
        <ChevronRight className="chevron" />
      </button>
      {note}
      {open && <div className="step-body">{children}</div>}
    </div>
  );
}
