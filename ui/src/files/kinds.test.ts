import { expect, test } from "vitest";
import { asPicture, asText, insideFolder } from "./kinds";

test("only a raster picture gets a type, whatever the file claims", () => {
  const page = new Blob(["<svg/>"], { type: "text/html" });
  expect(["a.svg", "a.html", "a.PNG"].map((name) => asPicture(name, page)?.type)).toEqual([
    undefined,
    undefined,
    "image/png",
  ]);
});

test("text that was cut ends on a whole character, and other bytes are not text", () => {
  const cut = new TextEncoder().encode("龜龜").slice(0, 4).buffer;
  expect([asText(cut, true), asText(cut, false), asText(new ArrayBuffer(4), false)]).toEqual([
    "龜",
    null,
    null,
  ]);
});

test.each([
  ["./a/../b//c.md", "b/c.md"],
  ["~/c.md", "c.md"],
  ["/bots/1/c.md", "c.md"],
  ["/bots/10/c.md", null],
  ["../c.md", null],
])("%s is %s in the folder", (path, plain) => {
  expect(insideFolder(path, "/bots/1")).toBe(plain);
});
