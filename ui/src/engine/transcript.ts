import type { Item, ItemId, Page } from "../protocol";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Offsets count UTF-8 bytes. Remembering them spares encoding a whole reply for each piece. */
const byteLengths = new WeakMap<Item, number>();

/** Adds or replaces an item. One from before the loaded part is left for its page to bring. */
export function putItem(chat: Page, item: Item): Page {
  const index = chat.items.findLastIndex(({ id }) => id <= item.id);
  if (chat.items[index]?.id === item.id) return { ...chat, items: chat.items.with(index, item) };
  if (index < 0 && chat.more) return chat;
  return { ...chat, items: chat.items.toSpliced(index + 1, 0, item) };
}

/** Adds what is new in a piece. A piece after a gap is dropped: the item's end brings it all. */
export function appendText(chat: Page, id: ItemId, offset: number, text: string): Page {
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
export function prependPage(chat: Page, before: ItemId, older: Page): Page {
  if (chat.items[0]?.id !== before) return chat;
  return { items: [...older.items, ...chat.items], more: older.more };
}

export function keepNewest(chat: Page, count: number): Page {
  return chat.items.length > count ? { items: chat.items.slice(-count), more: true } : chat;
}
