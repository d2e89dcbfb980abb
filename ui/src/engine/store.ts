import { create } from "zustand";
import type { BotId, Event } from "../protocol";
import type { Failure } from "./failure";
import { applyEvent, type EngineState, initialState } from "./state";

const FRAME_MS = 16;
/** Growing text looks as smooth at half the rate, and drawing it is most of what a turn costs. */
const TEXT_FRAME_MS = 33;

export const useEngine = create<EngineState>(() => initialState);

let queued: Event[] = [];
const recordings = new Set<Event[]>();

/** Events are applied together once a frame, however fast a model writes. */
export function receive(event: Event): void {
  for (const recording of recordings) recording.push(event);
  if (queued.push(event) === 1) setTimeout(flush, event.type === "text" ? TEXT_FRAME_MS : FRAME_MS);
}

export function flush(): void {
  if (queued.length === 0) return;
  const events = queued;
  queued = [];
  useEngine.setState((state) => events.reduce(applyEvent, state));
}

/** Loads something, then replays the events that came meanwhile, since it may predate them. */
export async function catchUp<Loaded>(
  load: () => Promise<Loaded>,
  merge: (state: EngineState, loaded: Loaded) => EngineState,
): Promise<Loaded> {
  const meanwhile: Event[] = [];
  recordings.add(meanwhile);
  try {
    const loaded = await load();
    flush();
    useEngine.setState((state) => meanwhile.reduce(applyEvent, merge(state, loaded)));
    return loaded;
  } finally {
    recordings.delete(meanwhile);
  }
}

export function setTrouble(bot: BotId, failure: Failure | undefined): void {
  useEngine.setState(({ troubles }) => ({ troubles: { ...troubles, [bot]: failure } }));
}
