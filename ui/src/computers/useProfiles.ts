import { useCallback } from "react";
import { call } from "../engine/client";
import { catchUp, useEngine } from "../engine/store";
import { useLoaded } from "../engine/useLoaded";

const load = () =>
  catchUp(
    () => call("list-profiles", {}),
    (state, profiles) => ({ ...state, profiles }),
  );

export function useProfiles() {
  const profiles = useEngine((state) => state.profiles);
  const loads = useEngine((state) => state.loads);
  const bots = useEngine((state) => state.bots.length);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new connection or bot changes the list
  const { failure } = useLoaded(useCallback(() => load(), [loads, bots]));
  return { profiles, failure };
}
