import type { BotId, Event, Hello } from "../protocol";
import { failureOf, Refusal } from "./failure";
import { signIn, takeCodeFromAddress } from "./session";
import { type Method, type Params, type Reply, Socket } from "./socket";
import { without } from "./state";
import { catchUp, flush, receive, setTrouble, useEngine } from "./store";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;

let socket: Socket | null = null;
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
      socket = new Socket({ hello: greet, event: hear });
      await socket.closed;
    }
    useEngine.setState({ link: "offline" });
    await new Promise((resolve) => setTimeout(resolve, retryMs));
    retryMs = Math.min(retryMs * 2, LAST_RETRY_MS);
  }
}

function greet({ version, built_ms, settings, file_limit, files_limit }: Hello): void {
  flush();
  const limits = { fileBytes: file_limit, files: files_limit };
  useEngine.setState({ build: { version, built_ms }, settings, limits });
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
        Promise.all([
          call("get-settings", {}),
          call("list-presets", {}),
          call("list-providers", {}),
          call("list-bots", {}),
          call("list-computers", {}),
          call("list-requests", {}),
          call("list-routines", {}),
        ]),
      (state, [settings, presets, providers, bots, computers, requests, routines]) => ({
        ...state,
        settings,
        presets,
        providers,
        bots,
        computers,
        requests,
        routines,
        link: "online",
        restarting: false,
        loads: state.loads + 1,
        loadFailure: null,
        troubles: without(state.troubles, "offline"),
      }),
    );
    retryMs = FIRST_RETRY_MS;
  } catch (error) {
    const failure = failureOf(error);
    useEngine.setState({ loadFailure: failure.code === "offline" ? null : failure });
    socket?.close();
  }
}
