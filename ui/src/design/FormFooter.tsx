import type { ReactNode } from "react";
import type { Failure } from "../engine/failure";
import { useWords } from "../i18n/useWords";
import { FailureNote } from "./FailureNote";

interface Props {
  failure: Failure | null;
  busy: boolean;
  disabled?: boolean;
  onCancel(): void;
  /** The words on the button that submits the form. */
  children: ReactNode;
}

export function FormFooter({ failure, busy, disabled, onCancel, children }: Props) {
  const t = useWords();
  return (
    <div className="dialog-footer">
      <FailureNote failure={failure} />
      <div className="button-row">
        {busy && <span className="spinner" />}
        <button type="button" className="button" onClick={onCancel}>
          {t("cancel")}
        </button>
        <button type="submit" className="button primary" disabled={busy || disabled}>
          {children}
        </button>
      </div>
    </div>
  );
}
