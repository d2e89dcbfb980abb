import { create } from "zustand";
import type { Bot, BotId, ItemId, OpenAsk } from "../protocol";

export interface Queue {
  /** The person chose to decide on these later. */
  postponed: ItemId[];
  /** The one that they asked to see again, which goes before older ones. */
  wanted: ItemId | null;
}

export const useQueue = create<Queue>(() => ({ postponed: [], wanted: null }));

/** A request to take over stays open until the hand-back, but by then it needs no reminder. */
export function unattended(open: OpenAsk[], bots: Pick<Bot, "id" | "status">[]): OpenAsk[] {
  return open.filter(
    ({ bot, ask: { subject } }) =>
      subject.type !== "take-over" ||
      bots.find(({ id }) => id === bot)?.status.taken_over !== subject.surface,
  );
}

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
  const first = open.find((one) => one.bot === bot) ?? open[0];
  useQueue.setState({ postponed: [], wanted: first?.id ?? null });
}
