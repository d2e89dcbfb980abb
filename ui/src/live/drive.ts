import { isApple } from "../app/shortcuts";
import type { LiveInput, MouseButton } from "../protocol";
import { keyOf, modifiersOf, routeOf } from "./keys";
import { paced, placeIn, wheelPixels } from "./pointer";

/** In UTF-16 units. Escaped, it still fits in one message of the socket. */
export const LONGEST_PASTE = 100_000;
const BUTTONS: MouseButton[] = ["left", "middle", "right"];

interface Controls {
  canvas: HTMLCanvasElement;
  /** Has the focus, since only a text field gets pastes and an input method's text. */
  keyboard: HTMLTextAreaElement;
  send(input: LiveInput): void;
  onLeave(): void;
  onText(fits: boolean): void;
}

/** Passes the person's mouse and keyboard on, until the function that it gives is called. */
export function drive(controls: Controls): () => void {
  const listening = new AbortController();
  const send = paced(controls.send);
  const release = driveMouse({ ...controls, send }, listening.signal);
  driveKeyboard({ ...controls, send }, listening.signal);
  return () => {
    listening.abort();
    release();
  };
}

function driveMouse({ canvas, keyboard, send }: Controls, signal: AbortSignal): () => void {
  const held = new Map<MouseButton, Extract<LiveInput, { type: "button" }>>();
  let last = { x: 0, y: 0 };

  function locate(event: MouseEvent): boolean {
    const { inside, ...place } = placeIn(canvas.getBoundingClientRect(), canvas, event);
    last = place;
    return inside && event.target === canvas;
  }

  function release(button: MouseButton | undefined) {
    const press = button && held.get(button);
    if (!press) return;
    held.delete(button);
    send({ ...press, ...last, down: false });
  }
  const releaseAll = () => [...held.keys()].forEach(release);

  function onMouseDown(event: MouseEvent) {
    event.preventDefault();
    // Leaving commits a composition, which belongs to the field that was clicked before.
    if (keyboard.value) keyboard.blur();
    keyboard.focus({ preventScroll: true });
    const button = BUTTONS[event.button];
    if (!locate(event) || !button) return;
    // An input method opens its candidates beside the text area.
    keyboard.style.setProperty("--x", `${event.offsetX}px`);
    keyboard.style.setProperty("--y", `${event.offsetY}px`);
    const clicks = Math.min(Math.max(event.detail, 1), 3);
    const modifiers = modifiersOf(event);
    const press = { type: "button", ...last, button, down: true, clicks, modifiers } as const;
    held.set(button, press);
    send(press);
  }

  function onMouseMove(event: MouseEvent) {
    if (event.buttons === 0) releaseAll();
    if (locate(event) || held.size > 0) send({ type: "move", ...last });
  }

  function onMouseUp(event: MouseEvent) {
    locate(event);
    release(BUTTONS[event.button]);
  }

  function onWheel(event: WheelEvent) {
    event.preventDefault();
    if (locate(event)) send({ type: "wheel", ...last, ...wheelPixels(event) });
  }

  canvas.addEventListener("mousedown", onMouseDown, { signal });
  canvas.addEventListener("wheel", onWheel, { signal, passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  // On the window, which hears a drag wherever it goes.
  addEventListener("mousemove", onMouseMove, { signal });
  addEventListener("mouseup", onMouseUp, { signal });
  addEventListener("blur", releaseAll, { signal });
  return releaseAll;
}

function driveKeyboard({ keyboard, send, onLeave, onText }: Controls, signal: AbortSignal): void {
  let committedAt = Number.NEGATIVE_INFINITY;
  /** The key whose character is about to arrive. */
  let typing: KeyboardEvent | null = null;
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    react: (event: HTMLElementEventMap[Type]) => void,
  ) => keyboard.addEventListener(type, react, { signal });
  const sendKey = (press: KeyboardEvent) =>
    send({ type: "key", key: keyOf(press), code: press.code, modifiers: modifiersOf(press) });

  /** Browsers order `input` and `compositionend` differently, so whichever finds text takes it. */
  function takeText() {
    const text = keyboard.value;
    if (keyboard.hasAttribute("data-composing") || !text) return;
    keyboard.value = "";
    const fits = text.length <= LONGEST_PASTE;
    if (typing?.key === text && !typing.altKey && !typing.ctrlKey) sendKey(typing);
    else if (fits) send({ type: "text", text });
    onText(fits);
    typing = null;
  }

  on("keydown", (event) => {
    // The app's own shortcuts are the page's for now.
    event.stopPropagation();
    const route = routeOf(event, committedAt, isApple());
    typing = route === "type" ? event : null;
    if (route !== "type" && route !== "pass") event.preventDefault();
    if (route === "send") sendKey(event);
    if (route === "leave") onLeave();
  });
  on("input", takeText);
  on("compositionstart", () => keyboard.toggleAttribute("data-composing", true));
  on("compositionend", ({ timeStamp }) => {
    committedAt = timeStamp;
    keyboard.removeAttribute("data-composing");
    takeText();
  });
  // The Escape that ends a composition must not close the view as well.
  keyboard
    .closest("dialog")
    ?.addEventListener("cancel", (event) => keyboard.matches(":focus") && event.preventDefault(), {
      signal,
    });
}
