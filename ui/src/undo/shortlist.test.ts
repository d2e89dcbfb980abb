import { expect, test } from "vitest";
import { shortlist } from "./shortlist";

test.each([
  [["a", "a/b", "a/b/c.md", "ab", "empty"], 5, ["a/b/c.md", "ab", "empty"], 3],
  [["a", "a/1"], 900, ["a/1"], 900],
  [["a", "a/1", "2", "3", "4", "5", "6"], 7, ["a/1", "2", "3", "4", "5"], 7],
])("%j of %i shows as %j of %i", (paths, added, shown, count) => {
  const files = paths.map((path, index) => ({
    index,
    path,
    computer: "bot",
    kind: "added" as const,
    is_folder: path.startsWith("a") && !path.endsWith(".md"),
  }));
  const list = shortlist({ added, changed: 0, removed: 0, files, state: "made" });
  expect([list.files.map(({ path }) => path), list.count]).toEqual([shown, count]);
});
