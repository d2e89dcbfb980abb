import { useCallback } from "react";
import type { EngineState } from "./state";
import { catchUp, useEngine } from "./store";
import { useLoaded } from "./useLoaded";

/** Loads a part of the state that only some screens show. Events then keep it up to date. */
export function useKept<Loaded>(
  load: () => Promise<Loaded>,
  merge: (state: EngineState, loaded: Loaded) => EngineState,
) {
  const loads = useEngine((state) => state.loads);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new connection may have missed events
  const outcome = useLoaded(useCallback(() => catchUp(load, merge), [load, merge, loads]));
  return { loaded: outcome.value !== undefined, failure: outcome.failure };
}
