import type { BotId, Event, Hello, ItemId } from "../protocol";
import { failureOf, Refusal } from "./failure";
import { signIn, takeCodeFromAddress } from "./session";
import { type Method, type Params, type Reply, Socket } from "./socket";
import { changeChat } from "./state";
import { catchUp, flush, receive, setTrouble, useEngine } from "./store";
import { keepNewest, prependPage } from "./transcript";

const PAGE_ITEMS = 60;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;

let socket: Socket | null = null;
let shownChat: BotId | null = null;
let retryMs = FIRST_RETRY_MS;

export async function call<M extends Method>(method: M, params: Params<M>): Promise<Reply<M>> {
  if (!socket) throw new Refusal({ code: "offline" });
  const reply = await socket.call(method, params);
  // The caller should see the events that came before its reply.
  flush();
  return reply;
}

/** Makes a request about one bot. A refusal is shown in its chat, and gives false. */
export async function callInChat<M extends Method>(
  method: M,
  params: Params<M> & { bot: BotId },
): Promise<boolean> {
  setTrouble(params.bot, undefined);
  try {
    await call<M>(method, params);
    return true;
  } catch (error) {
    setTrouble(params.bot, failureOf(error));
    return false;
  }
}

export async function stayConnected(): Promise<never> {
  let onNewAddress = () => {};
  takeCodeFromAddress();
  // Pasting a new address into the same tab changes only its fragment, so nothing reloads.
  addEventListener("hashchange", () => takeCodeFromAddress() && onNewAddress());
  for (;;) {
    const token = await signIn().catch(() => undefined);
    if (token === null) {
      useEngine.setState({ link: "signed-out" });
      await new Promise<void>((resolve) => {
        onNewAddress = resolve;
      });
      continue;
    }
    if (token !== undefined) {
      socket = new Socket(token, { hello: greet, event: hear });
      await socket.closed;
    }
    useEngine.setState({ link: "offline" });
    await new Promise((resolve) => setTimeout(resolve, retryMs));
    retryMs = Math.min(retryMs * 2, LAST_RETRY_MS);
  }
}

function greet({ version, settings }: Hello): void {
  flush();
  useEngine.setState({ version, settings });
  void loadEverything();
}

function hear(event: Event): void {
  if (event.type === "resync") void loadEverything();
  else receive(event);
}

async function loadEverything(): Promise<void> {
  try {
    await call("subscribe", { bot: null });
    await catchUp(
      () =>
        Promise.all([call("list-presets", {}), call("list-providers", {}), call("list-bots", {})]),
      (state, [presets, providers, bots]) => ({
        ...state,
        presets,
        providers,
        bots,
        link: "online",
        loads: state.loads + 1,
        loadFailure: null,
        // Every chat may have missed events. The shown one stays up until its new page is here.
        chats: shownChat === null ? {} : { [shownChat]: state.chats[shownChat] },
        troubles: Object.fromEntries(
          Object.entries(state.troubles).filter(([, trouble]) => trouble?.code !== "offline"),
        ),
      }),
    );
    retryMs = FIRST_RETRY_MS;
  } catch (error) {
    const failure = failureOf(error);
    useEngine.setState({ loadFailure: failure.code === "offline" ? null : failure });
    socket?.close();
  }
}

/** Marks a chat as the one on screen, until the returned function is called. */
export function showChat(bot: BotId): () => void {
  shownChat = bot;
  return () => {
    shownChat = null;
    useEngine.setState((state) => changeChat(state, bot, (chat) => keepNewest(chat, PAGE_ITEMS)));
  };
}

export function loadNewest(bot: BotId): Promise<void> {
  return catchUp(
    () => call("history", { bot, before: null, after: null, limit: PAGE_ITEMS }),
    (state, page) => ({ ...state, chats: { ...state.chats, [bot]: page } }),
  );
}

export function loadOlder(bot: BotId, before: ItemId): Promise<void> {
  return catchUp(
    () => call("history", { bot, before, after: null, limit: PAGE_ITEMS }),
    (state, page) => changeChat(state, bot, (chat) => prependPage(chat, before, page)),
  );
}
