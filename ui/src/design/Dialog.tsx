import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { useWords } from "../i18n/useWords";

interface Props {
  title: string;
  className?: string;
  onClose(): void;
  children: ReactNode;
}

/** A modal that is open for as long as it is rendered. It focuses its `data-autofocus` child. */
export function Dialog({ title, className = "", onClose, children }: Props) {
  const t = useWords();
  const titleId = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    (dialog?.querySelector<HTMLElement>("[data-autofocus]") ?? dialog)?.focus();
    // Closing before it leaves the page gives the focus back to whatever had it.
    return () => dialog?.close();
  }, []);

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
        <button type="button" className="icon-button" aria-label={t("close")} onClick={onClose}>
          <X />
        </button>
      </header>
      {children}
    </dialog>
  );
}
