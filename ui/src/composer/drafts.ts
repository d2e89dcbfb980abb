import { create } from "zustand";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import type { BotId } from "../protocol";

const SAVE_AFTER_MS = 400;

const useDrafts = create<Partial<Record<BotId, string>>>(() => ({}));
/** The drafts that the engine does not have yet. */
const unsaved = new Set<BotId>();
/** Of two loads that overlap only the later counts, or it would take the other's text for typing. */
const latestLoads = new Map<BotId, symbol>();
let timer: ReturnType<typeof setTimeout> | undefined;

export function useDraft(bot: BotId): string {
  return useDrafts((drafts) => drafts[bot] ?? "");
}

export function draftOf(bot: BotId): string {
  return useDrafts.getState()[bot] ?? "";
}

export function setDraft(bot: BotId, text: string): void {
  useDrafts.setState({ [bot]: text });
  unsaved.add(bot);
  clearTimeout(timer);
  timer = setTimeout(saveDrafts, SAVE_AFTER_MS);
}

/** Takes up the engine's draft, which another window may have written, unless this one is newer. */
export async function loadDraft(bot: BotId): Promise<void> {
  if (unsaved.has(bot)) return;
  const load = Symbol();
  latestLoads.set(bot, load);
  const before = useDrafts.getState()[bot];
  const stored = await call("get-draft", { bot }).catch(() => null);
  const now = useDrafts.getState()[bot];
  if (stored === null || latestLoads.get(bot) !== load) return;
  if (now === before) useDrafts.setState({ [bot]: stored });
  else if (before === undefined && stored) setDraft(bot, stored + now);
}

/** A draft that cannot be saved stays in the box, and is tried again with the next one. */
export function saveDrafts(): void {
  for (const bot of unsaved) {
    const text = draftOf(bot);
    call("save-draft", { bot, text }).then(
      () => draftOf(bot) === text && unsaved.delete(bot),
      () => useEngine.getState().bots.some(({ id }) => id === bot) || unsaved.delete(bot),
    );
  }
}

/** Saves without delay when the person leaves, and when the engine comes back. */
export function keepDrafts(): void {
  addEventListener("blur", saveDrafts);
  addEventListener("pagehide", saveDrafts);
  useEngine.subscribe(({ loads }, before) => loads !== before.loads && saveDrafts());
}
