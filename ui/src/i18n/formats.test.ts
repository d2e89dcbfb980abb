import { expect, test } from "vitest";
import { formats } from "./formats";

const taipei = formats("en", "Asia/Taipei", ["en-GB"]);
const now = Date.parse("2027-03-14T17:00:00Z");

test.each([
  ["2027-03-14T16:30:00Z", /^Today$/],
  ["2027-03-14T15:30:00Z", /^Yesterday$/],
  ["2027-03-01T00:00:00Z", /^Mon,? 1 Mar$/],
  ["2026-03-01T00:00:00Z", /^1 Mar 2026$/],
])("just after midnight in Taipei, %s reads as %s", (moment, day) => {
  expect(taipei.day(Date.parse(moment), now)).toMatch(day);
});

test("a day is named as the engine names it, and an unknown zone is the system's", () => {
  expect(taipei.dayOf(now)).toBe("2027-03-15");
  expect(formats("en", "Mars/Olympus", []).time(now)).toBe(formats("en", null, []).time(now));
  expect(formats("zh-TW", "Asia/Taipei", ["en-GB"]).day(now, now)).toBe("今天");
});

test("a small cost is never rounded to nothing", () => {
  expect([0, 0.00001, 0.0042, 1234.5].map(taipei.dollars)).toEqual([
    "US$0.00",
    "< US$0.0001",
    "US$0.0042",
    "US$1,234.50",
  ]);
});
