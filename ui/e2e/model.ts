import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

const MODELS = [
  { id: "atlas-large", context_length: 200_000 },
  { id: "atlas-mini", context_length: 131_072 },
  { id: "comet-2", context_length: 1_048_576 },
];

/** One request from the engine, which the test answers piece by piece. */
export class Exchange {
  private usage: object | undefined;

  constructor(
    readonly body: { model: string; messages: unknown[] },
    private readonly response: ServerResponse,
  ) {}

  think(text: string): this {
    return this.send({ reasoning_content: text });
  }

  say(text: string): this {
    return this.send({ content: text });
  }

  /** Reports tokens and, as OpenRouter does, a cost in dollars. */
  use(prompt_tokens: number, completion_tokens: number, cost?: number): this {
    this.usage = { prompt_tokens, completion_tokens, cost };
    return this;
  }

  end(): void {
    this.finish("stop");
  }

  call(name: string, input: object): void {
    const call = { name, arguments: JSON.stringify(input) };
    const id = `call_${this.body.messages.length}`;
    this.send({ tool_calls: [{ index: 0, id, type: "function", function: call }] });
    this.finish("tool_calls");
  }

  refuse(status: number, message: string, headers: Record<string, string> = {}): void {
    this.response.writeHead(status, { "content-type": "application/json", ...headers });
    this.response.end(JSON.stringify({ error: { message } }));
  }

  /** Ends the stream before the reply is complete. */
  cut(): void {
    this.response.end();
  }

  private finish(reason: string): void {
    this.send({}, reason);
    this.response.end("data: [DONE]\n\n");
  }

  private send(delta: object, finish_reason: string | null = null): this {
    if (!this.response.headersSent)
      this.response.writeHead(200, { "content-type": "text/event-stream" });
    const usage = finish_reason ? this.usage : undefined;
    this.response.write(
      `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }], usage })}\n\n`,
    );
    return this;
  }
}

/** A Chat Completions server on loopback. */
export class MockModel {
  /** When set, a request without this key is refused. */
  key: string | null = null;
  /** The path of every request, including those that no provider would get. */
  readonly paths: string[] = [];
  private readonly unanswered: Exchange[] = [];
  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch(() => response.destroy());
  });

  static async start(): Promise<MockModel> {
    const model = new MockModel();
    await once(model.server.listen(0, "127.0.0.1"), "listening");
    return model;
  }

  get address(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
  }

  async next(): Promise<Exchange> {
    for (;;) {
      const exchange = this.unanswered.shift();
      if (exchange) return exchange;
      await once(this.server, "exchange");
    }
  }

  /** Answers the next request with a whole reply. */
  async reply(text: string): Promise<Exchange> {
    const exchange = await this.next();
    exchange.say(text).end();
    return exchange;
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = request.url ?? "";
    this.paths.push(path);
    if (this.key !== null && request.headers.authorization !== `Bearer ${this.key}`) {
      response
        .writeHead(401)
        .end(JSON.stringify({ error: { message: "Incorrect API key provided" } }));
    } else if (path.startsWith("/v1/models")) {
      response
        .writeHead(200, { "content-type": "application/json" })
        .end(JSON.stringify({ data: MODELS }));
    } else if (path === "/v1/chat/completions") {
      this.unanswered.push(new Exchange((await json(request)) as Exchange["body"], response));
      this.server.emit("exchange");
    } else {
      response.writeHead(404).end();
    }
  }
}
