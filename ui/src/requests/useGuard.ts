import { type KeyboardEvent, type MouseEvent, useEffect, useRef, useState } from "react";

/** Longer than a double click, and than it takes to notice that the screen has changed. */
const INERT_MS = 700;

/** Makes the buttons inside an element ignore every press that began before they could be read. */
export function useGuard() {
  const [ready, setReady] = useState(false);
  const early = useRef(false);
  useEffect(() => {
    const timer = setTimeout(() => setReady(true), INERT_MS);
    return () => clearTimeout(timer);
  }, []);

  return {
    ready,
    guard: {
      onPointerDownCapture() {
        early.current = !ready;
      },
      onKeyDownCapture({ repeat }: KeyboardEvent) {
        early.current = !ready || repeat;
      },
      onClickCapture(event: MouseEvent) {
        if (!ready || early.current) event.stopPropagation();
        early.current = false;
      },
    },
  };
}
