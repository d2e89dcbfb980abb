import type { BotId, Item, ItemId, Page, Settlement, TurnId, Usage } from "../protocol";

/** Past this many items, those furthest from the reader are let go. */
const MOST_ITEMS = 300;
const KEPT_EACH_SIDE = 100;

/** The stretch of one chat that is in memory. */
export interface LoadedChat {
  bot: BotId;
  /** Tells apart the stretches that were loaded afresh, rather than grown from each other. */
  visit: number;
  items: Item[];
  /** The engine has items before the first, and after the last. */
  older: boolean;
  newer: boolean;
  /** What each settled turn among the items used. */
  usage: Partial<Record<TurnId, Usage>>;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Offsets count UTF-8 bytes. Remembering them spares encoding a whole reply for each piece. */
const byteLengths = new WeakMap<Item, number>();

/** Adds or replaces an item. One from outside the loaded stretch is left for its page to bring. */
export function putItem(chat: LoadedChat, item: Item): LoadedChat {
  const index = chat.items.findLastIndex(({ id }) => id <= item.id);
  if (chat.items[index]?.id === item.id) return { ...chat, items: chat.items.with(index, item) };
  if ((index < 0 && chat.older) || (index === chat.items.length - 1 && chat.newer)) return chat;
  return { ...chat, items: chat.items.toSpliced(index + 1, 0, item) };
}

/** Adds what is new in a piece. A piece after a gap is dropped: the item's end brings it all. */
export function appendText(chat: LoadedChat, id: ItemId, offset: number, text: string): LoadedChat {
  const index = chat.items.findLastIndex((item) => item.id === id);
  const item = chat.items[index];
  if (!item) return chat;
  const length = byteLengths.get(item) ?? encoder.encode(item.text).length;
  const piece = encoder.encode(text);
  if (offset > length || offset + piece.length <= length) return chat;
  const grown = { ...item, text: item.text + decoder.decode(piece.subarray(length - offset)) };
  byteLengths.set(grown, offset + piece.length);
  return { ...chat, items: chat.items.with(index, grown) };
}

/** Puts the page that was asked for `before` an item on top, if that item is still the first. */
export function prependPage(chat: LoadedChat, before: ItemId, page: Page): LoadedChat {
  if (chat.items[0]?.id !== before) return chat;
  return { ...chat, items: [...page.items, ...chat.items], older: page.more };
}

export function appendPage(chat: LoadedChat, after: ItemId, page: Page): LoadedChat {
  if (chat.items.at(-1)?.id !== after) return chat;
  return { ...chat, items: [...chat.items, ...page.items], newer: page.more };
}

/** Notes what these turns used, and forgets the turns that have no item left. */
export function noteUsage(chat: LoadedChat, settled: Settlement[]): LoadedChat {
  const fresh = new Map(settled.map(({ turn_id, usage }) => [turn_id, usage]));
  const turns = chat.items.flatMap(({ turn_id }) => turn_id ?? []);
  const usage = turns.map((turn) => [turn, chat.usage[turn] ?? fresh.get(turn)]);
  return { ...chat, usage: Object.fromEntries(usage) };
}

/** Cuts one end only, because the list can hold its place through only one such change at a time. */
export function trimAround(chat: LoadedChat, reading: number): LoadedChat {
  const { items } = chat;
  if (items.length <= MOST_ITEMS) return chat;
  return reading > items.length / 2
    ? { ...chat, items: items.slice(reading - KEPT_EACH_SIDE), older: true }
    : { ...chat, items: items.slice(0, reading + KEPT_EACH_SIDE), newer: true };
}
