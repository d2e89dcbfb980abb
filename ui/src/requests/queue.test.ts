import { expect, test } from "vitest";
import type { BotStatus, OpenAsk, Surface } from "../protocol";
import { inLine, postpone, reopen, unattended, useQueue } from "./queue";

const request = (id: number, bot: number): OpenAsk => ({
  id,
  bot,
  summary: "",
  ask: {
    computer: "host",
    subject: { type: "local-execution" },
    cautions: [],
    always: [],
    state: { type: "open" },
  },
});
const line = (open: OpenAsk[]) => inLine(open, useQueue.getState()).map(({ id }) => id);

test("requests come oldest first, wait when postponed, and return with the open chat's first", () => {
  const open = [request(1, 10), request(2, 20), request(3, 10)];
  expect(line(open)).toEqual([1, 2, 3]);
  postpone(open, 1);
  postpone(open, 2);
  expect(line([...open, request(4, 20)])).toEqual([3, 4]);
  postpone(open.slice(1), 3);
  expect(useQueue.getState().postponed).toEqual([2, 3]);
  reopen(open, 20);
  expect(line(open)).toEqual([2, 1, 3]);
  reopen(open, 30);
  expect(line(open)).toEqual([1, 2, 3]);
});

test("a request to take over stops calling once that very surface is taken over", () => {
  const asking = request(1, 10);
  asking.ask.subject = { type: "take-over", surface: "browser", reason: "Log in" };
  const waiting = (id: number, taken_over: Surface | null) =>
    unattended([asking, request(2, 10)], [{ id, status: { taken_over } as BotStatus }]).length;
  expect([waiting(10, null), waiting(10, "screen"), waiting(20, "browser")]).toEqual([2, 2, 2]);
  expect(waiting(10, "browser")).toBe(1);
});
