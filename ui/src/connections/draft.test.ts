import { expect, test } from "vitest";
import { draftOf, valuesOf } from "./draft";

test("a saved secret is kept unless a new one is typed, and blank rows are dropped", () => {
  const { rows } = draftOf("stdio", { name: "notes", value_names: ["KEPT", "CHANGED"] });
  const typed = [
    ...rows.map((row) => (row.name === "CHANGED" ? { ...row, value: "new\n" } : row)),
    { key: 2, name: " EMPTY ", value: "", saved: false },
    { key: 3, name: " ", value: "", saved: false },
    { key: 4, name: "", value: "nameless", saved: false },
  ];
  expect(valuesOf(typed)).toEqual([
    { name: "KEPT", value: null },
    { name: "CHANGED", value: "new" },
    { name: "EMPTY", value: "" },
    // The engine refuses this one, so that it is not lost in silence.
    { name: "", value: "nameless" },
  ]);
});
