import type { ReactNode } from "react";
import { useWords } from "../i18n/useWords";
import type { Item } from "../protocol";
import { useExpansion } from "./expansion";

interface Props {
  item: Item;
  limit: number;
  children(shown: string): ReactNode;
}

/** Shows the start of a huge text and the rest on request, since laying it all out takes seconds. */
export function Clipped({ item: { id, text }, limit, children }: Props) {
  const t = useWords();
  const [level, expand] = useExpansion(id);
  const shown = limit * 4 ** level;
  const clipped = text.length > shown;
  return (
    <>
      {children(clipped ? `${text.slice(0, shown).replace(/[\ud800-\udbff]$/, "")}…` : text)}
      {clipped && (
        <button
          type="button"
          className="show-more"
          aria-expanded={false}
          onClick={() => expand(level + 1)}
        >
          {t("show-more")}
        </button>
      )}
    </>
  );
}
