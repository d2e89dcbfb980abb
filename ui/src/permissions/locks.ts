import type { Locks } from "../protocol";

/** What each switch is pinned to. Direct mode needs local execution, so it shares that one's "off". */
export function switchesOf(locks: Locks): Locks {
  return locks.local_execution === false ? { ...locks, direct_mode: false } : locks;
}
