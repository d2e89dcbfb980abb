import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Failure } from "../engine/failure";
import { wordFailure } from "../i18n/catalogue";
import { useWords } from "../i18n/useWords";

interface Props {
  failure: Failure | null | undefined;
  /** Part of a transcript, so a screen reader is not interrupted for it. */
  past?: boolean;
  children?: ReactNode;
}

export function FailureNote({ failure, past, children }: Props) {
  const t = useWords();
  if (!failure) return null;
  return (
    <div className="note failure" role={past ? undefined : "alert"}>
      <CircleAlert />
      <div>
        <p>{wordFailure(t, failure)}</p>
        {"detail" in failure && failure.detail && <p className="hint">{failure.detail}</p>}
      </div>
      {children}
    </div>
  );
}
