import { create } from "zustand";
import { call } from "../engine/client";
import { type Failure, failureOf } from "../engine/failure";
import { useEngine } from "../engine/store";
import type { BotId, Surface } from "../protocol";
import { postpone } from "../requests/queue";

export interface Large {
  bot: BotId;
  surface: Surface;
  /** The bot may be in the middle of a step, or its browser may be starting. */
  taking?: boolean;
  failure?: Failure;
}

/** Apart from the other dialogs, so that it opens over one and spares a half-filled form. */
export const useLarge = create<Large | null>(() => null);

export const enlarge = (bot: BotId, surface: Surface) => useLarge.setState({ bot, surface }, true);
export const closeLarge = () => useLarge.setState(null, true);

/** The large view opens first, so that an early key does not land in the message box. */
export async function takeOver(bot: BotId, surface: Surface): Promise<void> {
  const waiting = { bot, surface, taking: true };
  useLarge.setState(waiting, true);
  const failure = await call("take-over", { bot, surface }).then(() => undefined, failureOf);
  if (useLarge.getState() === waiting) useLarge.setState({ bot, surface, failure }, true);
}

export function handBack(bot: BotId): Promise<unknown> {
  const { requests } = useEngine.getState();
  // Its request closes a moment after the take-over ends, and must not pop up in between.
  for (const { id, bot: asker, ask } of requests) {
    if (asker === bot && ask.subject.type === "take-over") postpone(requests, id);
  }
  return call("hand-back", { bot });
}
