import { create } from "zustand";
import { persist } from "zustand/middleware";

export const RAIL = 88;
export const WIDEST = 400;
const NARROWEST = 240;
const FOLDS_BELOW = 210;
const UNFOLDS_AT = 220;
const CHAT_NEEDS = 424;
const KEY_STEP = 20;

export interface Size {
  /** While it is folded, the width that it goes back to. */
  width: number;
  folded: boolean;
}

export const useSidebarSize = create<Size>()(
  persist((): Size => ({ width: 280, folded: false }), { name: "anybot.sidebar" }),
);

function fit(width: number, windowWidth: number): number {
  return Math.max(NARROWEST, Math.min(Math.round(width), WIDEST, windowWidth - CHAT_NEEDS));
}

/** The two thresholds differ, so that a trembling hand does not make it flicker. */
export function draggedTo(size: Size, edge: number, windowWidth: number): Size {
  if (edge < (size.folded ? UNFOLDS_AT : FOLDS_BELOW)) return { ...size, folded: true };
  return { width: fit(edge, windowWidth), folded: false };
}

export function afterKey(size: Size, key: string, windowWidth: number): Size | null {
  const width = fit(size.width, windowWidth);
  const open = (wanted: number) => ({ width: fit(wanted, windowWidth), folded: false });
  const folded = { ...size, folded: true };
  const sizes: Partial<Record<string, Size>> = {
    ArrowLeft: size.folded || width === NARROWEST ? folded : open(width - KEY_STEP),
    ArrowRight: open(size.folded ? NARROWEST : width + KEY_STEP),
    Home: folded,
    End: open(WIDEST),
    Enter: { ...size, folded: !size.folded },
  };
  return sizes[key] ?? null;
}
