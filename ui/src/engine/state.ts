import type {
  Bot,
  BotId,
  Build,
  Event,
  Notebook,
  OpenAsk,
  Preset,
  Profile,
  Provider,
  Routine,
  Server,
  Settings,
  Skill,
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
  /** The engine's own, and a newer one that is installed. */
  build: Build | null;
  update: Build | null;
  restarting: boolean;
  /** For the attachments of one message. */
  limits: { fileBytes: number; files: number };
  settings: Settings;
  presets: Preset[];
  providers: Provider[];
  bots: Bot[];
  computers: SshComputer[];
  /** These four are loaded only by what shows them. */
  profiles: Profile[];
  servers: Server[];
  skills: Skill[];
  notebooks: Partial<Record<BotId, Notebook>>;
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
  build: null,
  update: null,
  restarting: false,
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
    auto_update: true,
    webhook_address: null,
  },
  presets: [],
  providers: [],
  bots: [],
  computers: [],
  profiles: [],
  servers: [],
  skills: [],
  notebooks: {},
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
    case "servers":
      return { ...state, servers: event.servers };
    case "skills":
      return { ...state, skills: event.skills };
    case "notes":
      return { ...state, notebooks: { ...state.notebooks, [event.bot]: event.notebook } };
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
    case "update":
      return { ...state, update: event.update };
    case "restarting":
      return { ...state, restarting: true };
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
