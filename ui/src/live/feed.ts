import { openWire, wellFormed } from "../engine/socket";
import type { BotId, LiveInput, LivePage, Surface } from "../protocol";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;

export interface Viewer {
  /** The picture is closed as soon as this returns. */
  draw(picture: ImageBitmap): void;
  page(page: LivePage): void;
  lost(): void;
  /** The least time between two pictures. */
  restMs: number;
}

/** The live view's socket. It comes back by itself, since a change of profile ends it. */
export class Feed {
  private wire: WebSocket | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private retryMs = FIRST_RETRY_MS;
  /** Only the newest picture waits, so a slow window skips and never falls behind. */
  private waiting: Blob | null = null;
  private drawing = false;
  private closed = false;

  constructor(
    private readonly bot: BotId,
    private readonly surface: Surface,
    private readonly viewer: Viewer,
  ) {
    this.connect();
  }

  /** Input is never queued: later, it could land on another page. */
  send(input: LiveInput): void {
    if (this.wire?.readyState === WebSocket.OPEN) this.wire.send(JSON.stringify(input, wellFormed));
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.retry);
    this.wire?.close();
  }

  private connect(): void {
    this.wire = openWire(`/api/bots/${this.bot}/live?surface=${this.surface}`);
    this.wire.onmessage = ({ data }: MessageEvent<string | Blob>) => {
      this.retryMs = FIRST_RETRY_MS;
      if (typeof data === "string") return this.viewer.page(JSON.parse(data));
      this.waiting = data;
      if (!this.drawing) void this.drawWaiting();
    };
    this.wire.onclose = () => {
      if (this.closed) return;
      this.waiting = null;
      this.viewer.lost();
      this.retry = setTimeout(() => this.connect(), this.retryMs);
      this.retryMs = Math.min(this.retryMs * 2, LAST_RETRY_MS);
    };
  }

  private async drawWaiting(): Promise<void> {
    this.drawing = true;
    while (this.waiting && !this.closed) {
      const jpeg = this.waiting;
      this.waiting = null;
      // The next picture mends a broken one.
      const picture = await createImageBitmap(jpeg).catch(() => null);
      if (picture && !this.closed) this.viewer.draw(picture);
      picture?.close();
      await new Promise((resolve) => setTimeout(resolve, this.viewer.restMs));
    }
    this.drawing = false;
  }
}
