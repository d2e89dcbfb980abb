import { expect, test } from "vitest";
import type { OpenAsk } from "../protocol";
import { inLine, postpone, reopen, useQueue } from "./queue";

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
