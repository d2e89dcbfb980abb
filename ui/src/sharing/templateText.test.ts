import { expect, test } from "vitest";
import { templateText } from "./templateText";

const read = (...bytes: number[]) => templateText(new File([new Uint8Array(bytes)], "a.json"));

test("a template is read as an editor saved it, or refused, and never garbled", async () => {
  expect(await read(0xef, 0xbb, 0xbf, 0x22, 0xc3, 0xa9, 0x22)).toBe('"é"');
  expect(await read(0xff, 0xfe, 0x22, 0, 0xe9, 0, 0x22, 0)).toBe('"é"');
  expect(await read(0xfe, 0xff, 0, 0x22, 0, 0xe9, 0, 0x22)).toBe('"é"');
  await expect(read(0x22, 0xe9, 0x22)).rejects.toMatchObject({
    failure: { code: "not-a-template" },
  });
});
