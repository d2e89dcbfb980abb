import { expect, test } from "vitest";
import { byDay, roundCeiling, tally } from "./tally";

const used = { bot: 1, day: "2028-02-29", input_tokens: 100, cached_tokens: 60, output_tokens: 5 };

test("a tally counts what a cap counts, and says when a price is missing", () => {
  expect(
    tally([
      { ...used, dollars: 0.5 },
      { ...used, dollars: null },
    ]),
  ).toEqual({
    tokens: 90,
    dollars: 0.5,
    unpriced: true,
  });
});

test("idle days keep their place", () => {
  const days = byDay([{ ...used, dollars: 0 }], "2028-03-01", 3);
  expect(days.map(({ day, usage }) => [day, usage.length])).toEqual([
    ["2028-02-28", 0],
    ["2028-02-29", 1],
    ["2028-03-01", 0],
  ]);
});

test("the axis ends on a round number", () => {
  expect([0, 0.034, 1000, 81_000].map(roundCeiling)).toEqual([1, 0.04, 1000, 100_000]);
});
