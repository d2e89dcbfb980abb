import { callInChat } from "../engine/client";
import { useEngine } from "../engine/store";
import { inSidebarOrder } from "../sidebar/sections";
import { currentBot, openChat, openDialog, openSearch, useNavigation } from "./navigation";
import { type Command, commandFor, isApple } from "./shortcuts";

declare global {
  interface WindowEventMap {
    /** The native shell has no IPC, so its menus and tray dispatch this on the page. */
    "anybot-command": CustomEvent<Command>;
  }
}

export function listenForCommands(): void {
  addEventListener("anybot-command", ({ detail }) => obeyOnceLoaded(detail));
  addEventListener("hashchange", openBotInAddress);
  openBotInAddress();
  addEventListener("keydown", (event) => {
    const command = !event.isComposing && commandFor(event, isApple());
    if (!command || (document.querySelector("dialog[open]") && command.command !== "stop")) return;
    event.preventDefault();
    obey(command);
  });
}

/** A notification's click opens `#bot=ID` where there is no native window. */
function openBotInAddress(): void {
  const bot = location.hash.match(/^#bot=(\d+)$/)?.[1];
  if (bot === undefined) return;
  // Or a reload would come back to this chat.
  history.replaceState(null, "", location.pathname);
  obeyOnceLoaded({ command: "open-bot", bot: Number(bot) });
}

/** The window may have been opened for this very command. */
function obeyOnceLoaded(order: Command): void {
  if (useEngine.getState().loads > 0) {
    obey(order);
    return;
  }
  const stopWaiting = useEngine.subscribe(({ loads }) => {
    if (loads === 0) return;
    stopWaiting();
    obey(order);
  });
}

function obey(order: Command): void {
  const bots = inSidebarOrder(useEngine.getState().bots);
  const { bot: chosen, dialog } = useNavigation.getState();
  const current = currentBot(bots, chosen);
  const open = (bot: (typeof bots)[number] | undefined) => bot && openChat(bot.id);
  const step = (by: number) => current && open(bots.at((bots.indexOf(current) + by) % bots.length));
  // An open dialog may hold a half-filled form, so nothing takes its place.
  const actions: Record<Command["command"], () => unknown> = {
    settings: () => dialog ?? openDialog({ name: "settings" }),
    "new-bot": () => dialog ?? (current && openDialog({ name: "new-bot" })),
    search: () => dialog ?? (current && openSearch()),
    stop: () => current && callInChat("stop", { bot: current.id }),
    "next-bot": () => step(1),
    "previous-bot": () => step(-1),
    "nth-bot": () => "position" in order && open(bots[order.position]),
    "open-bot": () => "bot" in order && open(bots.find(({ id }) => id === order.bot)),
  };
  actions[order.command]();
}
