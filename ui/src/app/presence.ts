import { call } from "../engine/client";
import { useEngine } from "../engine/store";

const CHANGES = ["focus", "blur", "visibilitychange"];

export function isInFront(): boolean {
  return !document.hidden && document.hasFocus();
}

export function watchFront(onChange: () => void): () => void {
  for (const change of CHANGES) addEventListener(change, onChange);
  return () => {
    for (const change of CHANGES) removeEventListener(change, onChange);
  };
}

/** The engine notifies only someone who is not looking. It forgets with each connection. */
export function reportFocus(): void {
  // If this fails the socket has gone, which the engine takes for being away.
  const report = () => call("report-focus", { in_front: isInFront() }).catch(() => {});
  watchFront(report);
  useEngine.subscribe(({ loads }, before) => loads !== before.loads && report());
}
