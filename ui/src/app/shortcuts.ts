import type { BotId } from "../protocol";

/** What a shortcut, or the native shell's menus and tray, can ask of the view. */
export type Command =
  | { command: keyof typeof shortcuts }
  | { command: "open-bot"; bot: BotId }
  | { command: "nth-bot"; position: number };

/** Arrows go with Alt, and the other keys with Ctrl or Command. The first key is the one shown. */
const shortcuts = {
  "new-bot": ["N"],
  search: ["K", "F"],
  settings: [","],
  stop: ["."],
  "previous-bot": ["↑"],
  "next-bot": ["↓"],
} as const;

type Press = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

const arrows: Partial<Record<string, string>> = { ArrowUp: "↑", ArrowDown: "↓" };
const names = Object.keys(shortcuts) as (keyof typeof shortcuts)[];

export const isApple = () => /Mac|iPhone|iPad/.test(navigator.platform);

/** On a Mac only Command counts, because Ctrl with a letter edits text there. */
export function commandFor(press: Press, apple: boolean): Command | null {
  const [main, other] = apple ? [press.metaKey, press.ctrlKey] : [press.ctrlKey, press.metaKey];
  const arrow = arrows[press.key];
  const held = arrow ? press.altKey && !main : main && !press.altKey;
  if (!held || other || press.shiftKey) return null;
  const digit = /^Digit([1-9])$/.exec(press.code)?.[1];
  if (digit) return { command: "nth-bot", position: Number(digit) - 1 };
  const key = arrow ?? press.key.toUpperCase();
  const command = names.find((name) => shortcuts[name].some((one) => one === key));
  return command ? { command } : null;
}

export function keysOf(command: keyof typeof shortcuts | "nth-bot"): string {
  const key = command === "nth-bot" ? "1–9" : shortcuts[command][0];
  const [main, alt] = isApple() ? ["⌘", "⌥"] : ["Ctrl+", "Alt+"];
  return (Object.values(arrows).includes(key) ? alt : main) + key;
}

/** A tooltip that names a control's shortcut. */
export function withKeys(label: string, command: keyof typeof shortcuts): string {
  return `${label} (${keysOf(command)})`;
}
