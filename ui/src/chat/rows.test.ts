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

test("each turn has its own latest words, and only the running one is live", () => {
  const rows = toRows([words(1), words(1), words(2)], 2);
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
  expect(toRows([retry, steer(1)], 1)[0]?.latest).toBe(true);
  expect(toRows([retry, words(1)], 1)[0]?.latest).toBe(false);
});

test("a closing notice explains the words of its own turn only", () => {
  const [first, second] = toRows([words(1), words(2), notice(2, { code: "stopped" })], null);
  expect(first).toMatchObject({ explained: false });
  expect(second).toMatchObject({ explained: true, latest: true });
});

test("a new topic belongs to no running turn", () => {
  const topic = { ...notice(1, { code: "new-topic" }), turn_id: null };
  expect(toRows([topic], null)[0]?.live).toBe(false);
});
