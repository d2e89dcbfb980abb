import { type KeyboardEvent, useEffect, useLayoutEffect, useRef, useState } from "react";

/** A gap between keys that is long enough to interrupt in. */
const PAUSE_MS = 800;
const LONGEST_WAIT_MS = 4000;
/** A Tab this soon after the pop-up, or after a character, was meant for the form below. */
const MOMENTUM_MS = 2000;

let typedAt = Number.NEGATIVE_INFINITY;
let composing = false;

export function watchTyping(): void {
  addEventListener("input", () => {
    typedAt = performance.now();
  });
  for (const type of ["compositionstart", "compositionend", "focusout"]) {
    addEventListener(type, () => {
      composing = type === "compositionstart";
    });
  }
}

function focusedField() {
  const field = document.activeElement;
  const isField = field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement;
  return isField && field.selectionStart !== null ? field : null;
}

function isTyping(): boolean {
  return composing || (performance.now() - typedAt < PAUSE_MS && Boolean(focusedField()?.value));
}

/** Turns true at the first pause in typing. Taking the focus sooner would break a composition. */
export function usePause(): boolean {
  const [paused, setPaused] = useState(() => !isTyping());
  useEffect(() => {
    if (paused) return;
    const latest = performance.now() + LONGEST_WAIT_MS;
    const timer = setInterval(
      () => setPaused(!isTyping() || (!composing && performance.now() > latest)),
      PAUSE_MS / 4,
    );
    return () => clearInterval(timer);
  }, [paused]);
  return paused;
}

/**
 * Gives a key handler for a modal, which passes characters on to the field that it took the focus
 * from. Call it before the modal opens.
 */
export function useStrayKeys() {
  const below = useRef<{ field: ReturnType<typeof focusedField>; at: number }>(null);
  useLayoutEffect(() => {
    below.current = { field: focusedField(), at: performance.now() };
  }, []);
  return (event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, target, currentTarget } = event;
    const { field, at = 0 } = below.current ?? {};
    if (!field || target !== currentTarget) return;
    if (key === "Tab" && field.form && performance.now() - at < MOMENTUM_MS) event.preventDefault();
    if ([...key].length > 1 || ctrlKey || metaKey || field.readOnly) return;
    event.preventDefault();
    below.current = { field, at: performance.now() };
    field.setRangeText(key, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
}
