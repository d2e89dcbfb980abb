import type { Event, Hello, Replies, Request, ServerFrame } from "../protocol";
import { Refusal } from "./failure";
import { storedToken } from "./session";

export type Method = Request["method"];
export type Params<M extends Method> = { [R in Request as R["method"]]: R["params"] }[M];
export type Reply<M extends Method> = Extract<Replies, { method: M }>["reply"];

interface Listener {
  hello(hello: Hello): void;
  event(event: Event): void;
}

interface Waiting {
  resolve(value: unknown): void;
  reject(refusal: Refusal): void;
}

/** A WebSocket cannot send a header, so the token goes as a protocol. */
export function openWire(path: string): WebSocket {
  return new WebSocket(`ws://${location.host}${path}`, ["anybot", `bearer.${storedToken()}`]);
}

/** One connection to the engine. It pairs replies with requests and never reconnects. */
export class Socket {
  readonly closed: Promise<void>;
  private readonly wire: WebSocket;
  private readonly waiting = new Map<number, Waiting>();
  private lastId = 0;

  constructor(listener: Listener) {
    this.wire = openWire("/api/socket");
    this.wire.onmessage = (message) => this.receive(JSON.parse(message.data), listener);
    this.closed = new Promise((resolve) => {
      this.wire.onclose = () => {
        for (const call of this.waiting.values()) call.reject(new Refusal({ code: "offline" }));
        resolve();
      };
    });
  }

  call<M extends Method>(method: M, params: Params<M>): Promise<Reply<M>> {
    return new Promise((resolve, reject) => {
      if (this.wire.readyState !== WebSocket.OPEN) throw new Refusal({ code: "offline" });
      const id = ++this.lastId;
      this.waiting.set(id, { resolve, reject });
      this.wire.send(JSON.stringify({ id, method, params }, wellFormed));
    });
  }

  close(): void {
    this.wire.close();
  }

  private receive(frame: ServerFrame, listener: Listener): void {
    if ("hello" in frame) listener.hello(frame.hello);
    else if ("event" in frame) listener.event(frame.event);
    else if ("reply" in frame) this.take(frame.reply.id)?.resolve(frame.reply.value);
    else this.take(frame.refusal.id)?.reject(new Refusal(frame.refusal.problem));
  }

  private take(id: number): Waiting | undefined {
    const call = this.waiting.get(id);
    this.waiting.delete(id);
    return call;
  }
}

/** Pasted text can hold half an emoji, which is not UTF-8 and would spoil the whole frame. */
export function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}
