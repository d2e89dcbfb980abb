import { useCallback, useEffect, useRef, useState, useSyncExternalStore } from "react";
import { watchFront } from "../app/presence";
import { useEngine } from "../engine/store";
import type { BotId, LiveInput, LivePage, Surface } from "../protocol";
import { Feed } from "./feed";

interface Options {
  wanted: boolean;
  restMs: number;
  /** In device pixels. A wider picture is scaled down. */
  widest?: number;
}

/** Draws a bot's browser or screen on `canvas`, for as long as somebody could see it. */
export function useFeed(bot: BotId, surface: Surface, { wanted, restMs, widest }: Options) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const feed = useRef<Feed>(null);
  const [page, setPage] = useState<LivePage>({ tabs: [], dialog: null });
  const [showing, setShowing] = useState(false);
  const online = useEngine((state) => state.link === "online");
  const hidden = useSyncExternalStore(watchFront, () => document.hidden);
  const open = wanted && online && !hidden;

  useEffect(() => {
    if (!open) return;
    const opened = new Feed(bot, surface, {
      restMs,
      page: setPage,
      lost: () => setShowing(false),
      draw(picture) {
        if (canvas.current) paint(canvas.current, picture, widest);
        setShowing(true);
      },
    });
    feed.current = opened;
    return () => {
      opened.close();
      setShowing(false);
    };
  }, [bot, surface, open, restMs, widest]);

  const send = useCallback((input: LiveInput) => feed.current?.send(input), []);
  return { canvas, page, showing, send };
}

function paint(canvas: HTMLCanvasElement, picture: ImageBitmap, widest = picture.width): void {
  const width = Math.min(widest, picture.width);
  const height = Math.round((width * picture.height) / picture.width);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  if (!context) return;
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, width, height);
}
