import { expect, test } from "vitest";
import type { Item, Notice } from "../protocol";
import { toRows } from "./rows";

const common = { id: 0, at_ms: 0, text: "" };
const words = (turn_id: number): Item => ({
  ...common,
  turn_id,
  kind: "assistant-text",
  state: "complete",
  model: "m",
});
const steer = (turn_id: number): Item => ({
  ...common,
  turn_id,
  kind: "user",
  steering: true,
  delivered: false,
  attachments: [],
});
const notice = (turn_id: number, notice: Notice): Item => ({
  ...common,
  turn_id,
  kind: "notice",
  notice,
});

const write = (turn_id: number, path: string, diff = ""): Item => ({
  ...common,
  turn_id,
  kind: "tool-call",
  tool: "write_file",
  arguments: "",
  title: path,
  computer: "bot",
  state: "done",
  duration_ms: 1,
  detail: { type: "change", path, diff },
});

const rowsOf = (items: Item[], runningTurn: number | null, newer = false) =>
  toRows(
    { items, older: false, newer, usage: {} },
    { runningTurn, folder: "/bot", dayOf: (ms) => new Date(ms).toISOString().slice(0, 10) },
  );

test("each turn has its own latest words, and only the running one is live", () => {
  const rows = rowsOf([words(1), words(1), words(2)], 2);
  expect(rows.map(({ latest, live }) => [latest, live])).toEqual([
    [false, false],
    [true, false],
    [true, true],
  ]);
});

test("a retry stays the latest through a steer, but not through a reply", () => {
  const retry = notice(1, {
    code: "retrying",
    attempt: 1,
    of: 3,
    at_ms: 0,
    cause: { code: "empty-reply" },
  });
  expect(rowsOf([retry, steer(1)], 1)[0]?.latest).toBe(true);
  expect(rowsOf([retry, words(1)], 1)[0]?.latest).toBe(false);
});

test("a closing notice explains the words of its own turn only", () => {
  const [first, second] = rowsOf([words(1), words(2), notice(2, { code: "stopped" })], null);
  expect(first).toMatchObject({ explained: false });
  expect(second).toMatchObject({ explained: true, latest: true });
});

test("a new topic belongs to no running turn", () => {
  const topic = { ...notice(1, { code: "new-topic" }), turn_id: null };
  expect(rowsOf([topic], null)[0]?.live).toBe(false);
});

test("a finished turn has one card for each file, on its latest row", () => {
  const items = [
    write(1, "a.md", "+++ a.md\n@@ -0,0 +1 @@"),
    write(1, "/bot/a.md"),
    write(1, "/tmp/b"),
    words(1),
    write(2, "a.md"),
  ];
  expect(rowsOf(items, 2).map(({ files }) => files)).toEqual([
    [],
    [],
    [],
    [{ path: "a.md", created: true }],
    [],
  ]);
  expect(rowsOf(items, null)[4]?.files).toEqual([{ path: "a.md", created: false }]);
});

test("the last words loaded are not final while more is to come", () => {
  expect(rowsOf([words(1), words(2)], null, true).map(({ latest }) => latest)).toEqual([
    true,
    false,
  ]);
});

test("the time shows at the start, after an hour's silence and on a new day", () => {
  const times = ["01T20:00", "01T20:59", "01T23:58", "02T00:01"];
  const items = times.map((time) => ({ ...words(1), at_ms: Date.parse(`2027-01-${time}Z`) }));
  expect(rowsOf(items, null).map(({ dated }) => dated)).toEqual([true, false, true, true]);
});
