import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Exact } from "../design/Exact";
import "./connections.css";

interface Props {
  name: string;
  tag?: string | false;
  /** A glimpse of what is inside. */
  about?: string;
  size?: string;
  startsOpen?: boolean;
  children: ReactNode;
}

/** A row of a list that opens. What is inside costs nothing until then. */
export function Disclosure({ name, tag, about, size, startsOpen = false, children }: Props) {
  const [open, setOpen] = useState(startsOpen);
  return (
    <li className="disclosure">
      <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
        <ChevronRight />
        <code>
          <Exact text={name} />
        </code>
        <span className="hint ellipsis">{!open && about}</span>
        {tag && <span className="tag">{tag}</span>}
        {size && <span className="hint size">{size}</span>}
      </button>
      {open && children}
    </li>
  );
}
