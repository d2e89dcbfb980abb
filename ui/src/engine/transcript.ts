import type { BotId, Item, ItemId, Page, Settlement, TurnId, Usage } from "../protocol";

/** Past this many rows, those furthest from the reader are let go. */
const MOST_ROWS = 300;
const KEPT_EACH_SIDE = 100;
/** One row can fold any number of items, so these have limits of their own. */
export const MANY_ITEMS = 900;
const MOST_ITEMS = 1500;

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

/** Where the person is in a chat. */
export interface Reading {
  /** The item of each row, and the index of the row at the top of the screen. */
  rows: ItemId[];
  at: number;
  /** A page is being added on top. */
  upwards: boolean;
}

/** Cuts one end only, because the list can hold its place through only one such change at a time. */
export function trimAround(chat: LoadedChat, { rows, at, upwards }: Reading): LoadedChat {
  const { items } = chat;
  const from = (start: number) => ({ ...chat, items: items.slice(start), older: true });
  const until = (end: number) => ({ ...chat, items: items.slice(0, end), newer: true });
  if (rows.length > MOST_ROWS) {
    const cutsTop = at > rows.length / 2;
    const edge = rows[cutsTop ? at - KEPT_EACH_SIDE : at + KEPT_EACH_SIDE];
    const index = items.findIndex(({ id }) => id === edge);
    if (index > 0) return cutsTop ? from(index) : until(index);
  }
  if (items.length <= MOST_ITEMS) return chat;
  return upwards ? until(MANY_ITEMS) : from(-MANY_ITEMS);
}
