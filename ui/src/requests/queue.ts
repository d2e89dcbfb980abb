import { create } from "zustand";
import type { BotId, ItemId, OpenAsk } from "../protocol";

export interface Queue {
  /** The person chose to decide on these later. */
  postponed: ItemId[];
  /** The one that they asked to see again, which goes before older ones. */
  wanted: ItemId | null;
}

export const useQueue = create<Queue>(() => ({ postponed: [], wanted: null }));

/** The requests that the pop-up has yet to show, in order. */
export function inLine(open: OpenAsk[], { postponed, wanted }: Queue): OpenAsk[] {
  return open
    .filter(({ id }) => !postponed.includes(id))
    .sort((one, other) => Number(other.id === wanted) - Number(one.id === wanted));
}

export function postpone(open: OpenAsk[], request: ItemId): void {
  useQueue.setState(({ postponed }) => ({
    postponed: open.map(({ id }) => id).filter((id) => id === request || postponed.includes(id)),
  }));
}

/** Brings every request back, starting with this bot's. */
export function reopen(open: OpenAsk[], bot: BotId): void {
  useQueue.setState({ postponed: [], wanted: open.find((one) => one.bot === bot)?.id ?? null });
}
