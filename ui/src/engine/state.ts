import type {
  Bot,
  BotId,
  Event,
  OpenAsk,
  Preset,
  Profile,
  Provider,
  Routine,
  Settings,
  SshComputer,
} from "../protocol";
import type { Failure } from "./failure";
import { appendText, type LoadedChat, noteUsage, putItem } from "./transcript";

/** The view's copy of what the engine holds. */
export interface EngineState {
  link: "connecting" | "online" | "offline" | "signed-out";
  /** How often the lists below have been loaded. Each time, the open chat must load again too. */
  loads: number;
  /** Why the engine, though it answers, could not give them. */
  loadFailure: Failure | null;
  version: string;
  /** For the attachments of one message. */
  limits: { fileBytes: number; files: number };
  settings: Settings;
  presets: Preset[];
  providers: Provider[];
  bots: Bot[];
  computers: SshComputer[];
  /** Loaded only by what shows them. */
  profiles: Profile[];
  /** Every bot's, and those whose bot is gone. */
  routines: Routine[];
  /** The open ones, oldest first. */
  requests: OpenAsk[];
  /** Only the chat on screen is held. */
  chat: LoadedChat | null;
  /** The latest failure of each bot that has no place in its transcript. */
  troubles: Partial<Record<BotId, Failure>>;
}

export const initialState: EngineState = {
  link: "connecting",
  loads: 0,
  loadFailure: null,
  version: "",
  limits: { fileBytes: 0, files: 0 },
  settings: {
    language: null,
    time_zone: null,
    theme: "system",
    accent: "black",
    local_execution: false,
    direct_mode: false,
    auto_review: false,
    allow_rules: [],
    ask_rules: [],
    network_allow: [],
    notifications: true,
    webhook_address: null,
  },
  presets: [],
  providers: [],
  bots: [],
  computers: [],
  profiles: [],
  routines: [],
  requests: [],
  chat: null,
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
        troubles:
          wasHolding(state, event.bot) && !event.status.holds_screen
            ? without(state.troubles, "screen-held")
            : state.troubles,
      };
    case "trouble":
      return { ...state, troubles: { ...state.troubles, [event.bot]: event.problem } };
    case "bots":
      return { ...state, bots: event.bots };
    case "providers":
      return { ...state, providers: event.providers };
    case "settings":
      return { ...state, settings: event.settings };
    case "computers":
      return { ...state, computers: event.computers };
    case "profiles":
      return { ...state, profiles: event.profiles };
    case "requests":
      return { ...state, requests: event.requests };
    case "settled":
      return changeChat(state, event.settlement.bot, (chat) => noteUsage(chat, [event.settlement]));
    case "routine": {
      const { routines } = state;
      const index = routines.findIndex(({ id }) => id === event.routine.id);
      return {
        ...state,
        routines: index < 0 ? [...routines, event.routine] : routines.with(index, event.routine),
      };
    }
    case "routine-removed":
      return { ...state, routines: state.routines.filter(({ id }) => id !== event.routine) };
    case "run-ended":
    case "resync":
      return state;
  }
}

function wasHolding({ bots }: EngineState, bot: BotId): boolean {
  return bots.some(({ id, status }) => id === bot && status.holds_screen);
}

/** For troubles whose cause has passed. */
export function without(troubles: EngineState["troubles"], code: Failure["code"]) {
  return Object.fromEntries(Object.entries(troubles).filter(([, one]) => one?.code !== code));
}

export function changeChat(
  state: EngineState,
  bot: BotId,
  change: (chat: LoadedChat) => LoadedChat,
): EngineState {
  const chat = state.chat?.bot === bot ? change(state.chat) : state.chat;
  return chat === state.chat ? state : { ...state, chat };
}
