import { useLayoutEffect, useRef } from "react";

/** Keeps a `<dialog>` open while it is rendered. It focuses its `data-autofocus` child, or itself. */
export function useModal() {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    (dialog?.querySelector<HTMLElement>("[data-autofocus]") ?? dialog)?.focus();
    // Closing before it leaves the page gives the focus back to whatever had it.
    return () => dialog?.close();
  }, []);
  return ref;
}
