import { expect, test } from "vitest";
import { catalogue } from "../i18n/catalogue";
import type { Coverage } from "../protocol";
import { switchesOf } from "./locks";
import { isFakeIp, wordAppAction, wordCoverage, wordRuling } from "./words";

test.each<[Coverage, string]>([
  [{ type: "files", folder: "/a" }, "Changing files in /a"],
  [
    { type: "command", prefix: ["npm", "run", "a b"], folder: "/a" },
    'Commands that start with “npm run "a b"”, in /a',
  ],
  [{ type: "address", host: "nas", port: 8080 }, "Connecting to nas:8080"],
  [{ type: "address", host: "::1", port: 8080 }, "Connecting to [::1]:8080"],
  [{ type: "address", host: "[::1]", port: 8080 }, "Connecting to [::1]:8080"],
])("%j reads as %s", (coverage, words) => {
  expect(wordCoverage(catalogue("en"), coverage)).toBe(words);
});

test.each([
  ["bot", "delete_routine Morning digest", "Remove routine Morning digest"],
  ["bot", "update_settings", "Change settings"],
  ["bot", "update_bots --all", null],
  ["host", "delete_routine Digest", null],
])("on %s, the app action in “%s” is %s", (computer, summary, words) => {
  expect(wordAppAction(catalogue("en"), computer, summary)).toBe(words);
});

test("only 198.18.0.0/15 is taken for a VPN's stand-in", () => {
  const addresses = ["198.17.255.255", "198.18.0.0", "198.19.255.255", "198.20.0.0", "198.180.0.1"];
  expect(addresses.filter(isFakeIp)).toEqual(["198.18.0.0", "198.19.255.255"]);
});

test("a ruling names the rule that matched", () => {
  const t = catalogue("zh-TW");
  expect(wordRuling(t, { type: "direct-mode" })).toBe("直接操作模式：已自動允許");
  expect(wordRuling(t, { type: "rule", rule: { type: "own", text: "{ 跑測試 }" } })).toContain(
    "{ 跑測試 }",
  );
});

test.each([
  [null, null, null],
  [true, null, true],
  [false, true, false],
  [null, true, null],
  [null, false, false],
  [true, false, false],
])("with locks of %s and %s, direct mode is pinned to %s", (direct_mode, local_execution, pin) => {
  expect(switchesOf({ direct_mode, local_execution }).direct_mode).toBe(pin);
});
