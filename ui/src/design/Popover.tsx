import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";

const GAP = 6;
const MARGIN = 12;
const ROOM_WANTED = 260;

interface Props {
  label: string;
  /** Shown in place of the label. */
  icon?: ReactNode;
  className?: string;
  children(close: () => void): ReactNode;
}

/** A button and the panel that it opens. The arrow keys move through the panel's controls. */
export function Popover({ label, icon, className = "", children }: Props) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const [place, setPlace] = useState<ReturnType<typeof placeBeside> | null>(null);
  const open = place !== null;
  useEffect(() => {
    if (!open) return;
    const follow = () => button.current && setPlace(placeBeside(button.current));
    addEventListener("resize", follow);
    return () => removeEventListener("resize", follow);
  }, [open]);

  return (
    <>
      <button
        ref={button}
        type="button"
        className={icon ? "icon-button" : "button"}
        aria-label={label}
        title={icon ? label : undefined}
        popoverTarget={id}
      >
        {icon ?? label}
      </button>
      <div
        ref={panel}
        id={id}
        popover="auto"
        role="dialog"
        aria-label={label}
        className={`popover ${className}`}
        style={place ?? { visibility: "hidden" }}
        onKeyDown={moveFocus}
        onToggle={({ newState }) =>
          setPlace(newState === "open" && button.current ? placeBeside(button.current) : null)
        }
      >
        {place && children(() => panel.current?.hidePopover())}
      </div>
    </>
  );
}

/** CSS anchors would do this, but the system web views do not all have them. */
function placeBeside(button: HTMLElement) {
  const { top, right, bottom } = button.getBoundingClientRect();
  const below = innerHeight - bottom;
  const side =
    below >= ROOM_WANTED || below >= top
      ? { top: bottom + GAP, maxHeight: below - GAP - MARGIN }
      : { bottom: innerHeight - top + GAP, maxHeight: top - GAP - MARGIN };
  return { ...side, right: Math.max(MARGIN, innerWidth - right) };
}

/** Lets the up and down arrows walk through the controls inside an element. */
export function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.altKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  const controls = [
    ...event.currentTarget.querySelectorAll<HTMLElement>("input, button:not(.small)"),
  ];
  const current = controls.findIndex((control) => control.matches(":focus"));
  controls.at((current + step) % controls.length)?.focus();
}

/** A `ref` that focuses its element as it appears. */
export function focusOnMount(element: HTMLElement | null): void {
  element?.focus();
}
