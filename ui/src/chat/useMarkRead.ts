import { useEffect, useSyncExternalStore } from "react";
import { useNavigation } from "../app/navigation";
import { isInFront, watchFront } from "../app/presence";
import { call } from "../engine/client";
import { useEngine } from "../engine/store";
import type { Bot } from "../protocol";

/** A chat has been read once its end is on screen, uncovered, in a window that is in front. */
export function useMarkRead({ id: bot, status }: Bot, atEnd: boolean): void {
  const inFront = useSyncExternalStore(watchFront, isInFront);
  const covered = useNavigation((state) => state.dialog !== null);
  const online = useEngine((state) => state.link === "online");
  const seen = atEnd && inFront && !covered && online;
  useEffect(() => {
    // If this fails the mark stays, which says all that there is to say.
    if (seen && status.unread) call("mark-read", { bot }).catch(() => {});
  }, [bot, seen, status]);
}
