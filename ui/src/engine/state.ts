import type { Bot, BotId, Event, Page, Preset, Provider, Settings } from "../protocol";
import type { Failure } from "./failure";
import { appendText, putItem } from "./transcript";

/** The view's copy of what the engine holds. */
export interface EngineState {
  link: "connecting" | "online" | "offline" | "signed-out";
  /** How often the lists below have been loaded. Each time, the open chat must load again too. */
  loads: number;
  /** Why the engine, though it answers, could not give them. */
  loadFailure: Failure | null;
  version: string;
  settings: Settings;
  presets: Preset[];
  providers: Provider[];
  bots: Bot[];
  /** The loaded end of each chat that has been opened. */
  chats: Partial<Record<BotId, Page>>;
  /** The latest failure of each bot that has no place in its transcript. */
  troubles: Partial<Record<BotId, Failure>>;
}

export const initialState: EngineState = {
  link: "connecting",
  loads: 0,
  loadFailure: null,
  version: "",
  settings: { language: null, time_zone: null, theme: "system", accent: "black" },
  presets: [],
  providers: [],
  bots: [],
  chats: {},
  troubles: {},
};

export function applyEvent(state: EngineState, event: Event): EngineState {
  switch (event.type) {
    case "item":
      return changeChat(state, event.bot, (chat) => putItem(chat, event.item));
    case "text":
      return changeChat(state, event.bot, (chat) =>
        appendText(chat, event.item, event.offset, event.text),
      );
    case "status":
      return {
        ...state,
        bots: state.bots.map((bot) =>
          bot.id === event.bot ? { ...bot, status: event.status } : bot,
        ),
      };
    case "trouble":
      return { ...state, troubles: { ...state.troubles, [event.bot]: event.problem } };
    case "bots":
      return {
        ...state,
        bots: event.bots,
        chats: Object.fromEntries(event.bots.map(({ id }) => [id, state.chats[id]])),
      };
    case "providers":
      return { ...state, providers: event.providers };
    case "settings":
      return { ...state, settings: event.settings };
    case "settled":
    case "resync":
      return state;
  }
}

export function changeChat(
  state: EngineState,
  bot: BotId,
  change: (chat: Page) => Page,
): EngineState {
  const chat = state.chats[bot];
  return chat ? { ...state, chats: { ...state.chats, [bot]: change(chat) } } : state;
}
