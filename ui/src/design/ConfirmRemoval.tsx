import type { ReactNode } from "react";
import { useAction } from "../engine/useAction";
import { useWords } from "../i18n/useWords";
import { Dialog } from "./Dialog";
import { FailureNote } from "./FailureNote";

type Props = ({ name: string } | { question: string }) & {
  remove(): Promise<unknown>;
  onClose(): void;
  /** What will be lost and what will stay. */
  children: ReactNode;
};

export function ConfirmRemoval({ remove, onClose, children, ...asked }: Props) {
  const t = useWords();
  const { run, busy, failure } = useAction();
  const title = "name" in asked ? t("remove-question", asked) : asked.question;
  return (
    <Dialog title={title} className="confirm" onClose={onClose}>
      <div className="dialog-body fields">
        {children}
        <FailureNote failure={failure} />
        <div className="button-row">
          <button type="button" className="button" data-autofocus onClick={onClose}>
            {t("cancel")}
          </button>
          <button
            type="button"
            className="button destructive"
            disabled={busy}
            onClick={() => run(() => remove().then(onClose))}
          >
            {t("remove")}
          </button>
        </div>
      </div>
    </Dialog>
  );
}
