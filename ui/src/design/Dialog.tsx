import { X } from "lucide-react";
import { type ReactNode, useId } from "react";
import { useWords } from "../i18n/useWords";
import { useModal } from "./useModal";

interface Props {
  title: string;
  className?: string;
  /** Stands beside the button that closes it. */
  action?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

/** A modal that is open for as long as it is rendered. It focuses its `data-autofocus` child. */
export function Dialog({ title, className = "", action, onClose, children }: Props) {
  const t = useWords();
  const titleId = useId();
  const ref = useModal();
  return (
    <dialog
      ref={ref}
      className={`dialog ${className}`}
      aria-labelledby={titleId}
      tabIndex={-1}
      onClose={(event) => event.target === event.currentTarget && onClose()}
    >
      <header>
        <h2 id={titleId}>{title}</h2>
        {action}
        <button type="button" className="icon-button" aria-label={t("close")} onClick={onClose}>
          <X />
        </button>
      </header>
      {children}
    </dialog>
  );
}
