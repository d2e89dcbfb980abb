import type { BotId, Item, ItemId, Page } from "../protocol";
import { call } from "./client";
import { changeChat } from "./state";
import { catchUp, useEngine } from "./store";
import {
  appendPage,
  type LoadedChat,
  noteUsage,
  prependPage,
  type Reading,
  trimAround,
} from "./transcript";

const PAGE_ITEMS = 60;

/** Counts the stretches asked for, so that a slow one cannot replace a later one. */
let visits = 0;

const pageBefore = (bot: BotId, before: ItemId | null, limit = PAGE_ITEMS) =>
  call("history", { bot, before, after: null, limit });
const pageAfter = (bot: BotId, after: ItemId, limit = PAGE_ITEMS) =>
  call("history", { bot, before: null, after, limit });

export function loadNewest(bot: BotId): Promise<void> {
  return loadAfresh(bot, async () => {
    const { items, more } = await pageBefore(bot, null);
    return { items, older: more, newer: false };
  });
}

export function loadAround(bot: BotId, item: ItemId): Promise<void> {
  return loadAfresh(bot, async () => {
    const [above, below] = await Promise.all([pageBefore(bot, item + 1), pageAfter(bot, item)]);
    return { items: [...above.items, ...below.items], older: above.more, newer: below.more };
  });
}

export function loadOlder(bot: BotId, before: ItemId, limit?: number): Promise<void> {
  return extend(bot, pageBefore.bind(null, bot, before, limit), (chat, page) =>
    prependPage(chat, before, page),
  );
}

export function loadNewer(bot: BotId, after: ItemId, limit?: number): Promise<void> {
  return extend(bot, pageAfter.bind(null, bot, after, limit), (chat, page) =>
    appendPage(chat, after, page),
  );
}

/** Reads the loaded stretch again after missing events, so that the reader keeps their place. */
export async function reload({ bot, visit, items, newer }: LoadedChat): Promise<void> {
  const first = items[0]?.id;
  if (first === undefined) return loadNewest(bot);
  await extend(
    bot,
    pageAfter.bind(null, bot, first - 1, items.length + PAGE_ITEMS),
    (chat, page) =>
      chat.visit === visit ? { ...chat, items: page.items, newer: page.more } : chat,
  );
  const { chat } = useEngine.getState();
  if (chat?.visit === visit && chat.newer && !newer) await loadNewest(bot);
}

export function trimChat(bot: BotId, reading: Reading): void {
  useEngine.setState((state) => changeChat(state, bot, (chat) => trimAround(chat, reading)));
}

export function forgetChat(): void {
  visits++;
  useEngine.setState({ chat: null });
}

async function loadAfresh(
  bot: BotId,
  load: () => Promise<Pick<LoadedChat, "items" | "older" | "newer">>,
): Promise<void> {
  const visit = ++visits;
  const { items } = await catchUp(load, (state, stretch) =>
    visit === visits ? { ...state, chat: { bot, visit, usage: {}, ...stretch } } : state,
  );
  await loadUsage(bot, items);
}

async function extend(
  bot: BotId,
  load: () => Promise<Page>,
  join: (chat: LoadedChat, page: Page) => LoadedChat,
): Promise<void> {
  const { items } = await catchUp(load, (state, page) =>
    changeChat(state, bot, (chat) => join(chat, page)),
  );
  await loadUsage(bot, items);
}

async function loadUsage(bot: BotId, items: Item[]): Promise<void> {
  const [first] = items.flatMap(({ turn_id }) => turn_id ?? []);
  if (first === undefined) return;
  const settled = await call("list-turns", { bot, after: first - 1 });
  useEngine.setState((state) => changeChat(state, bot, (chat) => noteUsage(chat, settled)));
}
