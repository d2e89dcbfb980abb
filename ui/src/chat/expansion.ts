import { create } from "zustand";
import type { ItemId } from "../protocol";

/** Kept outside the rows, which leave the page when they are scrolled away. */
const useExpansions = create<Partial<Record<ItemId, number>>>(() => ({}));

/** How far the person has opened an item, where 0 is not at all. */
export function useExpansion(item: ItemId): [number, (level: number) => void] {
  const level = useExpansions((levels) => levels[item] ?? 0);
  return [level, (next) => useExpansions.setState({ [item]: next })];
}
