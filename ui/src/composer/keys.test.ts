import { expect, test } from "vitest";
import { type KeyPress, keyAction } from "./keys";

const enter: KeyPress = {
  key: "Enter",
  keyCode: 13,
  shiftKey: false,
  isComposing: false,
  timeStamp: 1000,
};
const NEVER = Number.NEGATIVE_INFINITY;

test.each<[string, Partial<KeyPress>, number, ReturnType<typeof keyAction>]>([
  ["Enter sends", {}, NEVER, "send"],
  ["Shift+Enter adds a line", { shiftKey: true }, NEVER, "pass"],
  ["another key is typed", { key: "a", keyCode: 65 }, 1000, "pass"],
  ["Enter during a composition is the input method's", { isComposing: true }, NEVER, "pass"],
  ["WebKit's Enter after a commit does nothing", { keyCode: 229 }, 500, "swallow"],
  ["a plain Enter together with a commit does nothing", {}, 998, "swallow"],
  ["an Enter stamped before its commit does nothing", {}, 1004, "swallow"],
  ["a later Enter sends", {}, 850, "send"],
])("%s", (_, press, committedAt, action) => {
  expect(keyAction({ ...enter, ...press }, committedAt)).toBe(action);
});
