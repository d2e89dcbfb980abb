import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { ItemOf } from "../chat/rows";
import type { Bot, BotId, Hit, RoutineId } from "../protocol";

export type OpenDialog =
  | { name: "settings" }
  | { name: "new-bot" }
  | { name: "bot-settings"; bot: BotId }
  | { name: "file"; bot: BotId; path: string }
  | { name: "changes"; bot: BotId; item: ItemOf<"changes"> }
  | { name: "export"; bot: BotId; what: "chat" | "template" }
  | { name: "import-template"; file: File }
  | { name: "recover"; bot: BotId }
  | { name: "routines"; bot: BotId | null; routine?: RoutineId };

/** A place in a chat, and the words to mark there. */
export type Place = Pick<Hit, "bot" | "item" | "matched">;

interface Navigation {
  /** The bot that the person last chose. It may have been removed since. */
  bot: BotId | null;
  /** The message at which its chat opens, when that is not the newest. */
  hit: Place | null;
  /** Which of the two shows when there is room for only one. */
  screen: "list" | "chat";
  dialog: OpenDialog | null;
  /** The search box is waiting to be given the focus. */
  searchWanted: boolean;
}

export const useNavigation = create<Navigation>()(
  persist(
    (): Navigation => ({ bot: null, hit: null, screen: "list", dialog: null, searchWanted: false }),
    { name: "anybot.navigation", partialize: ({ bot }) => ({ bot }) },
  ),
);

const go = (place: Partial<Navigation>) => void useNavigation.setState(place);

export const openChat = (bot: BotId) => go({ bot, hit: null, screen: "chat" });
/** The copy makes choosing the same hit again go back to it. */
export const openHit = (hit: Place) => go({ bot: hit.bot, hit: { ...hit }, screen: "chat" });
export const closeChat = () => go({ screen: "list" });
export const openDialog = (dialog: OpenDialog) => go({ dialog });
export const closeDialog = () => go({ dialog: null });
export const openSearch = () => go({ screen: "list", searchWanted: true });

export function currentBot(bots: Bot[], chosen: BotId | null): Bot | undefined {
  return bots.find(({ id }) => id === chosen) ?? bots.find(({ primary }) => primary) ?? bots[0];
}
