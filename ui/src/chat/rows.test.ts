import { expect, test } from "vitest";
import type { CallState, Item, Notice, RunOutcome, Subject, ToolCall } from "../protocol";
import { showsActivity, toRows } from "./rows";

const common = { id: 0, at_ms: 0, text: "", helper: null };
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

const toolCall = (turn_id: number, state: CallState, more: Partial<ToolCall> = {}): Item => ({
  ...common,
  turn_id,
  kind: "tool-call",
  tool: "shell",
  arguments: "",
  title: "",
  computer: "host",
  state,
  duration_ms: null,
  detail: null,
  ruling: null,
  no_undo: false,
  recording: null,
  ...more,
});
const request = (turn_id: number, subject: Subject): Item => ({
  ...common,
  turn_id,
  kind: "request",
  computer: "host",
  subject,
  cautions: [],
  always: null,
  state: { type: "open" },
});
const changes = (turn_id: number | null): Item => ({
  ...common,
  turn_id,
  kind: "changes",
  added: 1,
  changed: 0,
  removed: 0,
  files: [],
  state: "made",
});

const rowsOf = (items: Item[], runningTurn: number | null, newer = false, unfolded = -1) =>
  toRows(
    { items, older: false, newer, usage: {} },
    {
      runningTurn,
      dayOf: (ms) => new Date(ms).toISOString().slice(0, 10),
      isUnfolded: (turn) => turn === unfolded,
    },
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

test("changed files, an undo and a recovery leave a turn's last words in their place", () => {
  const restored = { files: 1, left_alone: 0, left_alone_paths: [] };
  const undone = { ...notice(2, { code: "undone", restored }), turn_id: null };
  const rows = rowsOf([words(1), changes(1), words(2), changes(2), undone, changes(null)], null);
  expect([rows[0]?.latest, rows[2]?.latest]).toEqual([true, true]);
  expect(rows.map(({ atEnd }) => atEnd)).toEqual([false, false, true, true, true, true]);
});

test("an open request is about the first call that waits, unless a running one made it", () => {
  const calls = [toolCall(1, "done"), toolCall(1, "queued"), toolCall(1, "queued")];
  const rows = (subject: Subject) => rowsOf([...calls, request(1, subject)], 1);
  expect(rows({ type: "local-execution" }).map(({ asking }) => asking)).toEqual([
    false,
    true,
    false,
    false,
  ]);
  expect(rows({ type: "site", host: "example.com" }).some(({ asking }) => asking)).toBe(false);
  expect(rows({ type: "local-execution" }).some(showsActivity)).toBe(true);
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

const numbered = (...items: (Item | Item[])[]) => items.flat().map((item, id) => ({ ...item, id }));
const idsOf = (list: { item: Item }[]) => list.map(({ item }) => item.id);
const helpers = (helper: number, ...items: Item[]) => items.map((item) => ({ ...item, helper }));
const run = (
  turn: number,
  quiet: boolean,
  outcome: RunOutcome = "success",
  middle = words(turn),
) => [
  notice(turn, {
    code: "run-started",
    routine: 1,
    name: "A",
    cause: "schedule",
    due_ms: 0,
    late: false,
  }),
  middle,
  notice(turn, { code: "run-ended", routine: 1, name: "A", outcome, quiet }),
];

test("a helper's work folds under its call, and is never the turn's last words", () => {
  const start = toolCall(1, "done", { tool: "start_helper" });
  const rows = rowsOf(
    numbered(start, start, helpers(0, words(1)), helpers(1, words(1)), helpers(0, words(1))),
    null,
  );
  expect(rows.map(({ helped }) => helped?.map(({ id }) => id))).toEqual([[2, 4], [3]]);
});

test("a helper whose call is not loaded still has a line", () => {
  const rows = rowsOf(numbered(helpers(-5, words(1), words(1)), words(1)), null);
  expect(rows.map(({ item, helped }) => [item.id, helped?.length])).toEqual([
    [0, 2],
    [2, undefined],
  ]);
});

test("a helper's request has its own row, and marks the helper rather than a later call", () => {
  const start = toolCall(1, "running", { tool: "start_helper" });
  const asked = helpers(0, toolCall(1, "queued"), request(1, { type: "local-execution" }));
  const rows = rowsOf(numbered(start, toolCall(1, "queued"), asked), 1);
  expect(rows.map(({ item, asking }) => [item.id, asking])).toEqual([
    [0, true],
    [1, false],
    [3, false],
  ]);
});

test("a message to a bot takes the place of its own call, and one that was not sent keeps its line", () => {
  const call = (title: string, state: CallState) =>
    toolCall(1, state, { tool: "message_bot", title, arguments: '{"message":"Hi"}' });
  const sent: Item = {
    ...common,
    turn_id: 1,
    text: "Hi",
    kind: "send-message",
    direction: "sent",
    bot: 2,
    name: "Quill",
    attachments: [],
  };
  const rows = rowsOf(numbered(call("quill", "running"), call("Nobody", "failed"), sent), 1);
  expect(rows.map(({ item, call }) => [item.id, call?.id])).toEqual([
    [1, undefined],
    [2, 0],
  ]);
  expect(rows.some(showsActivity)).toBe(true);
});

test("quiet runs in a row fold to one line, which opens to all of them", () => {
  const items = numbered(run(1, true), run(2, true), run(3, false), run(4, true));
  const rows = rowsOf(items, null);
  expect(idsOf(rows)).toEqual([2, 6, 7, 11]);
  expect(rows.map(({ quiet }) => quiet?.length)).toEqual([2, undefined, undefined, 1]);
  expect(rows[2]).toMatchObject({ latest: true });
  expect(idsOf(rowsOf(items, null, false, 2))).toEqual([2, 0, 1, 3, 4, 6, 7, 11]);
});

test("a run that failed, or in which the person spoke, is never folded", () => {
  expect(idsOf(rowsOf(numbered(run(1, true, "error")), null))).toEqual([0, 1, 2]);
  expect(idsOf(rowsOf(numbered(run(1, true, "success", steer(1))), null))).toEqual([0, 1]);
});

test("a note takes the place of its call, and shows under a folded run", () => {
  const note = { id: 1, text: "Tea", at_ms: 0, by_person: false, sources: [], private: false };
  const noted = notice(1, { code: "remembered", note });
  const call = (state: CallState) => toolCall(1, state, { tool: "remember" });
  expect(idsOf(rowsOf(numbered(call("failed"), call("done"), noted), null))).toEqual([0, 2]);
  expect(idsOf(rowsOf(numbered(run(1, true, "success", noted)), null))).toEqual([2, 1]);
});

test("a finished turn with no card of changes gets its files from its calls", () => {
  const write = (turn: number) =>
    toolCall(turn, "done", { detail: { type: "change", path: "a", diff: "" } });
  const items = numbered(write(1), words(1), write(2), words(2), changes(2), write(3));
  const written = rowsOf(items, 3).map(({ written }) => written?.map(({ id }) => id));
  expect(written).toEqual([undefined, [0], undefined, undefined, undefined, undefined]);
});
