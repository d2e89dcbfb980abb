import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { BotId } from "../protocol";

export type OpenDialog =
  { name: "settings" } | { name: "new-bot" } | { name: "bot-settings"; bot: BotId };

interface Navigation {
  /** The bot that the person last chose. It may have been removed since. */
  bot: BotId | null;
  /** Which of the two shows when there is room for only one. */
  screen: "list" | "chat";
  dialog: OpenDialog | null;
}

export const useNavigation = create<Navigation>()(
  persist((): Navigation => ({ bot: null, screen: "list", dialog: null }), {
    name: "anybot.navigation",
    partialize: ({ bot }) => ({ bot }),
  }),
);

export const openChat = (bot: BotId) => void useNavigation.setState({ bot, screen: "chat" });
export const closeChat = () => void useNavigation.setState({ screen: "list" });
export const openDialog = (dialog: OpenDialog) => void useNavigation.setState({ dialog });
export const closeDialog = () => void useNavigation.setState({ dialog: null });
