import type { LiveInput } from "../protocol";

type Size = { width: number; height: number };

const PACE_MS = 33;
/** Pixels in each of a wheel event's units: a pixel, a line and a page. */
const WHEEL_UNITS = [1, 40, 800];

/** Where a point is in a picture that is fitted into `box`, as fractions kept within it. */
export function placeIn(
  box: Size & { left: number; top: number },
  picture: Size,
  { clientX, clientY }: { clientX: number; clientY: number },
) {
  const scale = Math.min(box.width / picture.width, box.height / picture.height);
  const x = (clientX - box.left - box.width / 2) / (picture.width * scale) + 0.5;
  const y = (clientY - box.top - box.height / 2) / (picture.height * scale) + 0.5;
  const within = (part: number) => Math.min(Math.max(part, 0), 1);
  return { x: within(x), y: within(y), inside: x === within(x) && y === within(y) };
}

export function wheelPixels(wheel: Pick<WheelEvent, "deltaX" | "deltaY" | "deltaMode">) {
  const unit = WHEEL_UNITS[wheel.deltaMode] ?? 1;
  return { dx: wheel.deltaX * unit, dy: wheel.deltaY * unit };
}

/** Merges runs of moves, and of wheel turns, into about 30 a second. Nothing changes its order. */
export function paced(send: (input: LiveInput) => void): (input: LiveInput) => void {
  let held: LiveInput | null = null;
  let resting = false;

  function flush() {
    if (held) send(held);
    held = null;
  }

  function flushAndRest() {
    resting = held !== null;
    flush();
    if (resting) setTimeout(flushAndRest, PACE_MS);
  }

  return (input) => {
    if (held?.type !== input.type) flush();
    held =
      held?.type === "wheel" && input.type === "wheel"
        ? { ...input, dx: held.dx + input.dx, dy: held.dy + input.dy }
        : input;
    if (input.type !== "move" && input.type !== "wheel") flush();
    else if (!resting) flushAndRest();
  };
}
