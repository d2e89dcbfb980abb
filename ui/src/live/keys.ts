import { isForInputMethod, type KeyPress, keyAction } from "../composer/keys";
import type { Modifiers } from "../protocol";

type Held = Pick<KeyboardEvent, "shiftKey" | "ctrlKey" | "altKey" | "metaKey">;
export type Press = KeyPress & Held & { code: string; getModifierState(key: "AltGraph"): boolean };

/**
 * - `send`: goes to the page as it is.
 * - `type`: left to the text area, since only what arrives there tells which character it makes.
 * - `pass`: left to the browser or the input method.
 * - `swallow`: an Enter that has already confirmed an input method's text.
 * - `leave`: the way out for somebody without a mouse.
 */
export type Route = "send" | "type" | "pass" | "swallow" | "leave";

const NO_PRESS =
  /^(Shift|Control|Alt|AltGraph|Meta|Super|Hyper|OS|Fn|\w+Lock|Dead|Compose|Process|Unidentified|)$/;

/** WebKitGTK has no name for Shift+Tab. Left alone, it would move the typing to the address bar. */
export function keyOf({ key, code }: Pick<Press, "key" | "code">): string {
  return key === "Unidentified" && code === "Tab" ? code : key;
}

export function routeOf(press: Press, committedAt: number, apple: boolean): Route {
  const key = keyOf(press);
  const { code, shiftKey, ctrlKey, altKey, metaKey } = press;
  if (keyAction(press, committedAt) === "swallow") return "swallow";
  if (isForInputMethod(press) || NO_PRESS.test(key)) return "pass";
  if (key === "Escape" && shiftKey) return "leave";
  // On a layout without Latin letters, shortcuts go by the key's place.
  const isV = /^[ -~]$/.test(key) ? key.toLowerCase() === "v" : code === "KeyV";
  if ((isV && (apple ? metaKey : ctrlKey) && !altKey) || (key === "Insert" && shiftKey))
    return "pass";
  if ([...key].length > 1) return "send";
  const isChord = ctrlKey || metaKey || (altKey && !apple);
  return isChord && !press.getModifierState("AltGraph") ? "send" : "type";
}

export function modifiersOf({ shiftKey, ctrlKey, altKey, metaKey }: Held): Modifiers {
  return { shift: shiftKey, control: ctrlKey, alt: altKey, meta: metaKey };
}
