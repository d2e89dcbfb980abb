import { expect, test } from "vitest";
import { seededRandom, seeds } from "../testing";
import { reveal } from "./reveal";

test.each([
  ["ls -l 報告 é 🙂", ["ls -l 報告 é 🙂"]],
  ["cat \u202etxt.sh", ["cat ", "U+202E", "txt.sh"]],
  ["a\u200b\u2066b", ["a", "U+200B U+2066", "b"]],
  ["rm a\u00a0b\rls", ["rm a", "U+00A0", "b", "\\r", "ls"]],
  ["\u001b[2K\u3164\u{e0041}", ["", "U+001B", "[2K", "U+3164 U+E0041", ""]],
  ["a\n\tb", ["a\n\tb"]],
])("%j in a block is %j", (text, parts) => {
  expect(reveal(text, true)).toEqual(parts);
});

test("a path cannot pass for two", () => {
  expect(reveal("/tmp/a\n/tmp/b", false)).toEqual(["/tmp/a", "\\n", "/tmp/b"]);
});

test("whatever the text, nothing is left out and no control is left in", () => {
  const pieces = ["a", " ", "測", "🙂", "\u202e", "\u2028", "\0", "\ufeff", "\ud800", "\u{e0001}"];
  for (const seed of seeds(200)) {
    const random = seededRandom(seed);
    const text = Array.from({ length: random(12) }, () => pieces[random(pieces.length)]).join("");
    const parts = reveal(text, true);
    const named = (names: string) =>
      String.fromCodePoint(...names.split(" ").map((name) => Number(name.replace("U+", "0x"))));
    expect(parts.map((part, at) => (at % 2 ? named(part) : part)).join(""), `${seed}`).toBe(text);
    expect(parts.join(""), `${seed}`).not.toMatch(/[\p{C}\p{Zl}]/u);
  }
});
