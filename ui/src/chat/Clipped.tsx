import { type ReactNode, useState } from "react";
import { useWords } from "../i18n/useWords";

interface Props {
  text: string;
  limit: number;
  children(shown: string): ReactNode;
}

/** Shows the start of a huge text and the rest on request, since laying it all out takes seconds. */
export function Clipped({ text, limit, children }: Props) {
  const t = useWords();
  const [shown, setShown] = useState(limit);
  const clipped = text.length > shown;
  return (
    <>
      {children(clipped ? `${text.slice(0, shown).replace(/[\ud800-\udbff]$/, "")}…` : text)}
      {clipped && (
        <button type="button" className="show-more" onClick={() => setShown(shown * 4)}>
          {t("show-more")}
        </button>
      )}
    </>
  );
}
