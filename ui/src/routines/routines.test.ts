import { expect, test } from "vitest";
import { catalogue, wordPhrase } from "../i18n/catalogue";
import type { Routine, RoutineSettings, Run, Schedule, Trigger } from "../protocol";
import { spread } from "../requests/arguments";
import { draftOf, formOf, scheduleOf } from "./draft";
import { mergeRuns, problemOf, stateOf } from "./state";
import { wordScheduleFailure, wrongField } from "./words";

const settings = (schedule: Schedule | null, trigger: Trigger | null = null): RoutineSettings => ({
  name: "Digest",
  prompt: "Do it",
  schedule,
  trigger,
  check: "true",
  cap: { tokens: 500, dollars: 0.25 },
});
const run = (changes: Partial<Run>): Run => ({
  id: 1,
  routine: 1,
  cause: "schedule",
  due_ms: 0,
  count: 1,
  last_due_ms: 0,
  started_ms: null,
  ended_ms: null,
  outcome: null,
  late: false,
  quiet: false,
  problem: null,
  usage: { input_tokens: 0, cached_tokens: 0, output_tokens: 0, dollars: null },
  turn_id: null,
  item: null,
  ...changes,
});
const routine = (changes: Partial<Routine>): Routine => ({
  id: 1,
  bot: 1,
  settings: settings({ frequency: "hourly" }),
  paused: false,
  created_at_ms: 0,
  description: null,
  next_ms: [1],
  webhook_url: null,
  problem: null,
  last_run: null,
  ...changes,
});
const time = "17:30";

test.each([
  settings({ frequency: "once", date: "2027-03-01", time, timezone: "Asia/Taipei" }),
  settings({ frequency: "minutely", interval: 15, until: "2027-03-01" }),
  settings({ frequency: "weekly", interval: 2, daysOfWeek: ["TU", "SU"], time }),
  settings({ frequency: "monthly", monthDay: 31, time }),
  settings({ frequency: "yearly", month: 11, weekdayOfMonth: { week: -1, day: "FR" }, time }),
  settings({ frequency: "hourly" }, { type: "watch", command: "date\nuptime" }),
  settings({ frequency: "hourly" }, { type: "page", url: "http://localhost/a", selector: "#b" }),
  settings({ frequency: "hourly" }, { type: "page", url: "http://localhost/", selector: null }),
  settings(null, { type: "webhook", source: "sentry", events: ["issue", "error"] }),
  settings(null, { type: "folder", computer: "host", path: "~/My scans" }),
])("the editor saves %j as it found it", (stored) => {
  expect(draftOf(formOf(stored, "2027-01-01"))).toEqual(stored);
});

test("fields that are out of sight are not sent, and a wrong interval goes as typed", () => {
  const form = formOf(settings({ frequency: "weekly", daysOfWeek: ["FR"], time }), "2027-01-01");
  expect(scheduleOf({ ...form, frequency: "hourly", interval: "1,5" })).toEqual({
    frequency: "hourly",
    interval: "1,5",
  });
});

test.each([
  [{}, "on"],
  [{ next_ms: [] }, "finished"],
  [{ last_run: run({}) }, "waiting"],
  [{ paused: true, last_run: run({ started_ms: 1 }) }, "running"],
  [{ paused: true, last_run: run({ outcome: "error" }) }, "paused"],
  [{ next_ms: [], last_run: run({ outcome: "error" }) }, "failing"],
  [{ problem: { code: "disk-full" }, last_run: run({}) }, "failing"],
  [{ last_run: run({ outcome: "needs-you" }) }, "needs-you"],
] satisfies [Partial<Routine>, string][])("a routine with %j is %s", (changes, state) => {
  expect(stateOf(routine(changes))).toBe(state);
});

test("a failing routine shows the cause of its last run", () => {
  const last_run = run({ outcome: "error", problem: { code: "empty-reply" } });
  expect(problemOf(routine({ last_run }))).toEqual({ code: "empty-reply" });
});

test("a slow page cannot take a run back to an earlier state", () => {
  const [ended, running] = [run({ outcome: "success" }), run({ started_ms: 1 })];
  expect(mergeRuns([ended], [run({ id: 2 }), running])).toEqual([run({ id: 2 }), ended]);
});

test("a phrase's own phrases are worded first", () => {
  const days = { key: "schedule-weekday", args: { number: 5 } };
  const rest = { key: "schedule-weekly", args: { interval: 2, days } };
  const phrase = { key: "schedule-at", args: { rest, time } };
  expect(wordPhrase(catalogue("en"), phrase)).toBe("Every 2 weeks on Friday at 17:30");
  expect(wordPhrase(catalogue("zh-TW"), phrase)).toMatch(/^每 2 週的.+五 17:30$/);
});

test("a refused schedule names a control, without JSON's words", () => {
  const failure = { code: "schedule-never-runs", name: "until" } as const;
  expect(wrongField(failure)).toBe("until");
  expect(wordScheduleFailure(catalogue("en"), failure)).toMatch(/^The last day comes before/);
  expect(wrongField({ code: "name-taken", name: "time" })).toBeNull();
});

test("a request shows every field of a trigger, and what it cannot read as it is", () => {
  expect(spread(["trigger", '{"type":"webhook","events":["a","b"],"odd":[1]}'])).toEqual([
    ["trigger_type", "webhook"],
    ["trigger_events", "a, b"],
    ["trigger_odd", "[1]"],
  ]);
  expect(spread(["trigger", "{oops"])).toEqual([["trigger", "{oops"]]);
});
