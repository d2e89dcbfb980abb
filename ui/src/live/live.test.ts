import { afterEach, expect, test, vi } from "vitest";
import type { LiveInput } from "../protocol";
import { seededRandom, seeds } from "../testing";
import { addressFrom, siteOf } from "./address";
import { type Press, type Route, routeOf } from "./keys";
import { paced, placeIn, wheelPixels } from "./pointer";

afterEach(() => vi.useRealTimers());

const press = (changes: Partial<Press>): Press => ({
  key: "a",
  code: "KeyA",
  keyCode: 0,
  isComposing: false,
  timeStamp: 1000,
  shiftKey: false,
  ctrlKey: false,
  altKey: false,
  metaKey: false,
  getModifierState: () => false,
  ...changes,
});

test.each<[Partial<Press>, linux: Route, mac: Route]>([
  [{ key: "A", shiftKey: true }, "type", "type"],
  [{ key: "😀" }, "type", "type"],
  [{ key: "Enter" }, "send", "send"],
  [{ key: "Tab", shiftKey: true }, "send", "send"],
  [{ key: "Unidentified", code: "Tab", shiftKey: true }, "send", "send"],
  [{ key: "Escape" }, "send", "send"],
  [{ key: "Escape", shiftKey: true }, "leave", "leave"],
  [{ key: ".", ctrlKey: true }, "send", "send"],
  [{ key: "å", altKey: true }, "send", "type"],
  [{ key: "@", ctrlKey: true, altKey: true, getModifierState: () => true }, "type", "type"],
  [{ key: "v", ctrlKey: true }, "pass", "send"],
  [{ key: "V", metaKey: true, shiftKey: true }, "send", "pass"],
  [{ key: "м", code: "KeyV", ctrlKey: true }, "pass", "send"],
  [{ key: "k", code: "KeyV", ctrlKey: true }, "send", "send"],
  [{ key: "Insert", shiftKey: true }, "pass", "pass"],
  [{ key: "Shift", shiftKey: true }, "pass", "pass"],
  [{ key: "CapsLock" }, "pass", "pass"],
  [{ key: "Dead" }, "pass", "pass"],
  [{ key: "Enter", isComposing: true }, "pass", "pass"],
  [{ key: "Backspace", keyCode: 229 }, "pass", "pass"],
  [{ key: "Enter", keyCode: 229 }, "swallow", "swallow"],
  [{ key: "Enter", timeStamp: 10 }, "swallow", "swallow"],
])("the key %j is routed as %s, and on a Mac as %s", (changes, linux, mac) => {
  expect([false, true].map((apple) => routeOf(press(changes), 0, apple))).toEqual([linux, mac]);
});

test("a point is measured against the picture, not the bars beside it", () => {
  const at = (clientX: number, clientY: number) =>
    placeIn(
      { left: 10, top: 20, width: 1000, height: 400 },
      { width: 1280, height: 800 },
      { clientX, clientY },
    );
  expect(at(190, 20)).toEqual({ x: 0, y: 0, inside: true });
  expect(at(670, 320)).toEqual({ x: 0.75, y: 0.75, inside: true });
  expect(at(100, 220)).toEqual({ x: 0, y: 0.5, inside: false });
  expect(at(5000, 5000)).toEqual({ x: 1, y: 1, inside: false });
  expect(wheelPixels({ deltaX: -1, deltaY: 3, deltaMode: 1 })).toEqual({ dx: -40, dy: 120 });
});

test("a second of moving sends about 30 moves, ends at the last, and leaves no timer", () => {
  vi.useFakeTimers();
  const sent: LiveInput[] = [];
  const send = paced((input) => sent.push(input));
  for (let x = 1; x <= 1000; x++) {
    send({ type: "move", x, y: 0 });
    vi.advanceTimersByTime(1);
  }
  vi.advanceTimersByTime(100);
  expect(sent.length).toBeLessThan(35);
  expect([sent[0], sent.at(-1)]).toMatchObject([{ x: 1 }, { x: 1000 }]);
  expect(vi.getTimerCount()).toBe(0);
});

test.each(seeds(30))("pacing keeps the order, every key and all scrolling (seed %i)", (seed) => {
  vi.useFakeTimers();
  const random = seededRandom(seed);
  const given: LiveInput[] = [];
  const sent: LiveInput[] = [];
  const send = paced((input) => sent.push(input));
  for (let x = 0; x < 200; x++) {
    const choices: LiveInput[] = [
      { type: "move", x, y: 0 },
      { type: "wheel", x, y: 0, dx: 0, dy: random(100) },
      { type: "text", text: String(x) },
    ];
    given.push(...choices.slice(random(3)).slice(0, 1));
    send(given[x] as LiveInput);
    vi.advanceTimersByTime(random(25));
  }
  vi.runAllTimers();
  const merged = (inputs: LiveInput[]) =>
    inputs.reduce<LiveInput[]>((runs, input) => {
      const last = runs.at(-1);
      if (last?.type === "wheel" && input.type === "wheel")
        return runs.with(-1, { ...input, dy: last.dy + input.dy });
      return last?.type === "move" && input.type === "move"
        ? runs.with(-1, input)
        : runs.concat(input);
    }, []);
  expect(merged(sent)).toEqual(merged(given));
});

test.each([
  [" example.com/a b ", "https://example.com/a%20b"],
  ["example.com:8443?q=a@b", "https://example.com:8443/?q=a@b"],
  ["localhost:3000", "http://localhost:3000/"],
  ["127.0.0.1/login", "http://127.0.0.1/login"],
  ["HTTP://Example.com", "http://example.com/"],
  ["file:///etc/hosts", null],
  ["javascript:alert(1)", null],
  ["例子.example", "https://xn--fsqu00a.example/"],
  ["[::1]:3000", "http://[::1]:3000/"],
  ["http://nas:5000", "http://nas:5000/"],
  ["hunter2", null],
  ["471100", null],
  ["3.14", null],
  ["ann:1234", null],
  ["pass#word.example", null],
  ["Tr0ub4dor.x3", null],
  ["what?!.example", null],
  ["localhost:secret@example.com", null],
  ["two words", null],
  ["me@example.com", null],
  ["", null],
])("%j in the address bar is %s", (typed, address) => {
  expect(addressFrom(typed)).toBe(address);
});

test("a site is named by its real host", () => {
  const addresses = ["https://bank.example@shop.example/", "https://аpple.example/", "about:blank"];
  expect(addresses.map(siteOf)).toEqual(["shop.example", "xn--pple-43d.example", ""]);
});
