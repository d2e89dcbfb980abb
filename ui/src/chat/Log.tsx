import type { ComponentProps } from "react";
import { FailureNote } from "../design/FailureNote";
import { scrollable } from "../design/scrollable";
import type { Failure } from "../engine/failure";
import { useWords } from "../i18n/useWords";

/** The scrolling part of a chat. */
export function Log({ name, children, ...box }: ComponentProps<"div"> & { name: string }) {
  return (
    <div className="chat-scroller" role="log" aria-label={name} {...scrollable} {...box}>
      <div className="transcript column">{children}</div>
    </div>
  );
}

export function LoadFailure({ failure, retry }: { failure: Failure | null; retry(): void }) {
  const t = useWords();
  return (
    <FailureNote failure={failure}>
      <button type="button" className="button pill" onClick={retry}>
        {t("retry")}
      </button>
    </FailureNote>
  );
}
