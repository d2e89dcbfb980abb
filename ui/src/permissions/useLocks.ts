import { useCallback } from "react";
import { call } from "../engine/client";
import { useLoaded } from "../engine/useLoaded";
import type { Locks } from "../protocol";
import { switchesOf } from "./locks";

/** Has the engine read the administrator's policy again. Undefined until it has. */
export function useLocks(): Locks | undefined {
  return useLoaded(useCallback(() => call("get-locks", {}).then(switchesOf), [])).value;
}
