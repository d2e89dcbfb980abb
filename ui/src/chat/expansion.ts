import { create } from "zustand";
import type { Item, ItemId, TurnId } from "../protocol";

/** Kept outside the rows, which leave the page when they are scrolled away. */
const useExpansions = create<Partial<Record<ItemId, number>>>(() => ({}));

/** How far the person has opened an item, where 0 is not at all. */
export function useExpansion(item: ItemId): [number, (level: number) => void] {
  const level = useExpansions((levels) => levels[item] ?? 0);
  return [level, (next) => useExpansions.setState({ [item]: next })];
}

/** The quiet runs that the person has opened or closed. */
export const useUnfolded = create<Partial<Record<TurnId, boolean>>>(() => ({}));

export function unfoldRuns(items: Item[], open: boolean): void {
  useUnfolded.setState(Object.fromEntries(items.map(({ turn_id }) => [turn_id, open])));
}

/** A chat opens with only the run that it was opened at unfolded. */
export function forgetUnfolded(): void {
  useUnfolded.setState({}, true);
}
