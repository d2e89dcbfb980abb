export interface KeyPress {
  key: string;
  keyCode: number;
  shiftKey: boolean;
  isComposing: boolean;
  timeStamp: number;
}

/** What a browser reports for a key that an input method has taken. */
const TAKEN_BY_INPUT_METHOD = 229;
/** No person presses Enter twice this fast, so such an Enter is the one that confirmed the text. */
const TOGETHER_MS = 50;

/** WebKit delivers such a key after the composition has ended, so only its code tells. */
export function isForInputMethod(press: Pick<KeyPress, "isComposing" | "keyCode">): boolean {
  return press.isComposing || press.keyCode === TAKEN_BY_INPUT_METHOD;
}

/**
 * Decides what a key does in the message box: `swallow` is an Enter that has already confirmed an
 * input method's text, and `pass` leaves the key to the browser.
 */
export function keyAction(press: KeyPress, committedAt: number): "send" | "swallow" | "pass" {
  if (press.key !== "Enter" || press.isComposing) return "pass";
  if (press.keyCode === TAKEN_BY_INPUT_METHOD) return "swallow";
  if (press.timeStamp - committedAt < TOGETHER_MS) return "swallow";
  return press.shiftKey ? "pass" : "send";
}
