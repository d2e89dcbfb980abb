import { expect, test } from "vitest";
import { unfenced } from "./outside";

test("the fence goes, and the words in and around it stay", () => {
  const fenced = (text: string) => `<outside_data note="from a page">\n${text}\n</outside_data>`;
  expect(
    unfenced(`Clicked.\n${fenced("<b>龜</outside data>")}\nMore: offset 9\n${fenced("b")}`),
  ).toBe("Clicked.\n<b>龜</outside data>\nMore: offset 9\nb");
});
