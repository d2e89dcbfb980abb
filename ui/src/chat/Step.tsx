import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

/** One quiet line that expands. What is inside costs nothing until it is opened. */
export function Step({ line, children }: { line: ReactNode; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <div className="step">
      <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
        {line}
        <ChevronRight className="chevron" />
      </button>
      {open && <div className="step-body">{children}</div>}
    </div>
  );
}
