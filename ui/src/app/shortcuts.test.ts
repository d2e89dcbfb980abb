import { expect, test } from "vitest";
import { commandFor } from "./shortcuts";

const none = { code: "", ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };

test.each([
  [{ key: "n", ctrlKey: true }, false, { command: "new-bot" }],
  [{ key: "F", metaKey: true }, true, { command: "search" }],
  [{ key: "k", ctrlKey: true }, true, null],
  [{ key: "n", ctrlKey: true, shiftKey: true }, false, null],
  [{ key: ".", ctrlKey: true, altKey: true }, false, null],
  [{ key: "é", code: "Digit2", ctrlKey: true }, false, { command: "nth-bot", position: 1 }],
  [{ key: "0", code: "Digit0", ctrlKey: true }, false, null],
  [{ key: "ArrowDown", altKey: true }, true, { command: "next-bot" }],
  [{ key: "ArrowUp", ctrlKey: true }, false, null],
  [{ key: "," }, false, null],
])("%j, on a Mac: %s, asks for %j", (press, apple, command) => {
  expect(commandFor({ ...none, ...press }, apple)).toEqual(command);
});
