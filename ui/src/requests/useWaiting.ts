import { useShallow } from "zustand/shallow";
import { useEngine } from "../engine/store";
import type { OpenAsk } from "../protocol";
import { unattended } from "./queue";

export function useWaiting(): OpenAsk[] {
  return useEngine(useShallow((state) => unattended(state.requests, state.bots)));
}
