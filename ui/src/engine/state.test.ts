import { describe, expect, test } from "vitest";
import type { Event, Item, Page } from "../protocol";
import { seededRandom, seeds } from "../testing";
import { applyEvent, type EngineState, initialState } from "./state";
import { catchUp, flush, receive, useEngine } from "./store";
import { appendPage, type LoadedChat, prependPage, trimAround } from "./transcript";

const BOT = 1;
const PIECES = ["a", "word ", "測試", "🙂", "é", "\n", "\ufeff"];

function reply(id: number, text: string, state: "streaming" | "complete" = "streaming"): Item {
  return {
    id,
    turn_id: 1,
    at_ms: 0,
    text,
    helper: null,
    kind: "assistant-text",
    state,
    model: "m",
  };
}

const loaded = (items: Item[], older = false, newer = false): LoadedChat => ({
  bot: BOT,
  visit: 1,
  items,
  older,
  newer,
  usage: {},
});
const holding = (...chat: Parameters<typeof loaded>): EngineState => ({
  ...initialState,
  chat: loaded(...chat),
});
const itemEvent = (item: Item): Event => ({ type: "item", bot: BOT, item });
const textEvent = (item: number, offset: number, text: string): Event => ({
  type: "text",
  bot: BOT,
  item,
  offset,
  text,
});
const itemsAfter = (state: EngineState, events: Event[]) =>
  events.reduce(applyEvent, state).chat?.items;

/** What an engine might send, with the true transcript before each event and at the end. */
function story(random: (bound: number) => number) {
  const events: Event[] = [];
  let items: Item[] = [];
  const truths = [items];
  for (let step = 0; step < 60; step++) {
    const open = items.filter((item) => "state" in item && item.state === "streaming");
    const chosen = open[random(open.length)];
    const piece = PIECES[random(PIECES.length)] ?? "";
    const roll = random(8);
    if (!chosen || roll === 0) {
      const started = reply(items.length + 1, piece);
      events.push(itemEvent(started));
      items = [...items, started];
    } else if (roll === 1) {
      const ended = reply(chosen.id, chosen.text, "complete");
      events.push(itemEvent(ended));
      items = items.with(chosen.id - 1, ended);
    } else {
      events.push(textEvent(chosen.id, Buffer.byteLength(chosen.text), piece));
      items = items.with(chosen.id - 1, reply(chosen.id, chosen.text + piece));
    }
    truths.push(items);
  }
  return { events, truths, items };
}

describe("events", () => {
  test("replayed over a page from any later moment give the true transcript", () => {
    for (const seed of seeds(300)) {
      const random = seededRandom(seed);
      const { events, truths, items } = story(random);
      const subscribed = random(events.length);
      const page = truths[subscribed + random(truths.length - subscribed)] ?? [];
      expect(itemsAfter(holding(page), events.slice(subscribed)), `seed ${seed}`).toEqual(items);
    }
  });

  test("repeated in runs do no harm", () => {
    for (const seed of seeds(300)) {
      const random = seededRandom(seed);
      const { events, items } = story(random);
      const repeated = events.flatMap((event, index) => [
        event,
        ...events.slice(index + 1 - random(Math.min(index, 6) + 1), index + 1),
      ]);
      expect(itemsAfter(holding([]), repeated), `seed ${seed}`).toEqual(items);
    }
  });

  test("with whole items may come in any order", () => {
    for (const seed of seeds(100)) {
      const random = seededRandom(seed);
      const { items } = story(random);
      const shuffled = [...items, ...items]
        .map((item) => ({ item, place: random(1000) }))
        .toSorted((a, b) => a.place - b.place)
        .map(({ item }) => itemEvent(item));
      expect(itemsAfter(holding([]), shuffled), `seed ${seed}`).toEqual(items);
    }
  });

  test("add only the new part of an overlapping piece, and nothing after a gap", () => {
    const state = holding([reply(1, "測試")]);
    expect(itemsAfter(state, [textEvent(1, 3, "試一下")])).toEqual([reply(1, "測試一下")]);
    expect(itemsAfter(state, [textEvent(1, 9, "下")])).toEqual([reply(1, "測試")]);
  });

  test("leave an item from before the loaded part to its page", () => {
    expect(itemsAfter(holding([reply(5, "b")], true), [itemEvent(reply(2, "a"))])).toEqual([
      reply(5, "b"),
    ]);
  });

  test("keep every other item as the same object, so that it is not drawn again", () => {
    const earlier = reply(1, "done", "complete");
    expect(itemsAfter(holding([earlier, reply(2, "a")]), [textEvent(2, 1, "b")])?.[0]).toBe(
      earlier,
    );
  });

  test("leave an item from after the loaded part to its page too", () => {
    const items = [reply(5, "b")];
    expect(itemsAfter(holding(items, false, true), [itemEvent(reply(9, "z"))])).toEqual(items);
  });

  test("from another bot change nothing", () => {
    const state = holding([reply(1, "a")]);
    expect(applyEvent(state, { type: "item", bot: 2, item: reply(2, "b") })).toBe(state);
  });
});

describe("pages", () => {
  const page = (id: number): Page => ({ items: [reply(id, "")], more: false });
  const ids = ({ items }: LoadedChat) => items.map(({ id }) => id);

  test("join each end once, however often they arrive", () => {
    const joined = appendPage(
      prependPage(loaded(page(3).items, true, true), 3, page(2)),
      3,
      page(4),
    );
    expect([ids(joined), joined.older, joined.newer]).toEqual([[2, 3, 4], false, false]);
    expect(appendPage(prependPage(joined, 3, page(2)), 3, page(4))).toBe(joined);
  });

  test("are let go from the end that is far from the reader, and can be loaded again", () => {
    const long = loaded(seeds(360).map((id) => reply(id, "")));
    const trim = (chat: LoadedChat, at: number) =>
      trimAround(chat, { rows: chat.items.map(({ id }) => id), at, upwards: false });
    for (const reading of [0, 180, 181, 359]) {
      const trimmed = trim(long, reading);
      expect(ids(trimmed)).toContain(reading);
      expect(trim(trimmed, 0)).toBe(trimmed);
      expect([trimmed.older, trimmed.newer]).toEqual([reading > 180, reading <= 180]);
    }
  });

  test("that fold into a few rows are kept, up to a limit of their own", () => {
    const trim = (count: number, upwards: boolean) =>
      trimAround(loaded(seeds(count).map((id) => reply(id, ""))), { rows: [2], at: 0, upwards });
    expect(trim(1500, true).items).toHaveLength(1500);
    expect(trim(1501, true)).toMatchObject({ newer: true, items: { length: 900, 0: { id: 0 } } });
    expect(trim(1501, false)).toMatchObject({ older: true, items: { 899: { id: 1500 } } });
  });

  test("gain the events that came while they loaded", async () => {
    await catchUp(
      async () => {
        receive(textEvent(1, 1, "b"));
        flush();
        receive(textEvent(1, 2, "c"));
        return [reply(1, "a")];
      },
      (_, items) => holding(items),
    );
    expect(useEngine.getState().chat?.items).toEqual([reply(1, "abc")]);
  });
});
