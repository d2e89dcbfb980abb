import { describe, expect, test } from "vitest";
import { colours, shapes } from "../avatar/drawings";
import { builtInRules, levels } from "../permissions/words";
import protocol from "../protocol.ts?raw";
import { kinds } from "../providers/kinds";
import { frequencies, starts, sources as webhookSources } from "../routines/draft";
import { routineStates } from "../routines/state";
import { catalogue, sources, systemLanguage, wordDuration, wordFailure } from "./catalogue";

const code = Object.values(
  import.meta.glob<string>(["../**/*.{ts,tsx}", "!../**/*.test.*"], {
    query: "?raw",
    import: "default",
    eager: true,
  }),
).join("\n");

const found = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map((match) => match[1] ?? "");
const keysOf = (source: string) => found(source, /^([a-z][\w-]*) =/gm);
const declaration = (type: string) =>
  found(protocol, new RegExp(`export type ${type} = ([^;]*);`, "g")).join();
const members = (type: string) => found(declaration(type), /"([\w-]+)"/g);
const codes = (type: string) => found(declaration(type), /"code": "([\w-]+)"/g);
const types = (type: string) => found(declaration(type), /"type": "([\w-]+)"/g);
const without = (all: string[], ...left: string[]) => all.filter((one) => !left.includes(one));

/** Every ending of each key that the code builds from a value. */
const families: Record<string, string[]> = {
  problem: codes("Problem"),
  field: found(sources.en.problems, /^field-(\w+) =/gm),
  notice: without(codes("Notice"), "failed"),
  text: without(members("TextState"), "streaming", "complete"),
  call: members("CallState"),
  offer: members("Offer"),
  kind: members("ProviderKind"),
  colour: members("Colour"),
  shape: members("Shape"),
  question: types("Subject"),
  caution: types("Caution"),
  answered: types("Answer"),
  rule: without(types("Rule"), "own"),
  ruling: types("Ruling"),
  level: members("Level"),
  right: ["see-screen", "control-screen", "read-browser"],
  searcher: members("SearchKind"),
  change: members("ChangeKind"),
  count: members("ChangeKind"),
  computer: ["bot", "host"],
  routine: without([...routineStates], "on"),
  run: [...members("RunOutcome"), "waiting", "running"],
  cause: without(members("RunCause"), "schedule"),
  frequency: members("Frequency"),
  source: members("WebhookSource"),
  start: ["schedule", ...types("Trigger")],
  server: types("ServerState"),
  "note-source": types("NoteSource"),
  tool: found(code, /\["([a-z_]+)", [A-Z]\w+\]/g),
};
const used = [
  ...found(code, /\bt\(\s*"([\w-]+)"/g),
  ...Object.entries(families).flatMap(([family, endings]) =>
    endings.map((end) => `${family}-${end}`),
  ),
];

test("every key that the code builds has its family listed here", () => {
  expect(new Set(found(code, /\bt\(\s*`([\w-]+)-\$/g))).toEqual(new Set(Object.keys(families)));
  expect(code.match(/\bt\(\s*[^"`\s].*/g)).toEqual([expect.stringContaining("phrase.key")]);
});

describe.each(["en", "zh-TW"] as const)("the %s catalogue", (language) => {
  const { view } = sources[language];

  test("words every key that the view uses", () => {
    const t = catalogue(language);
    expect(used.filter((key) => t(key) === key)).toEqual([]);
  });

  test("has no key that is unused or repeated", () => {
    expect(without(keysOf(view), ...used)).toEqual([]);
    const all = keysOf(Object.values(sources[language]).join("\n"));
    expect(all.filter((key, index) => all.indexOf(key) !== index)).toEqual([]);
  });
});

test("both languages take the same arguments", () => {
  const argumentsOf = (source: string) =>
    source
      .split(/^(?=[a-z])/m)
      .map((entry) => [keysOf(entry), new Set(found(entry, /\{ \$(\w+)/g))]);
  expect(argumentsOf(sources["zh-TW"].view)).toEqual(argumentsOf(sources.en.view));
});

test("the pickers offer everything that the protocol has", () => {
  expect([kinds, colours, shapes]).toEqual([families.kind, families.colour, families.shape]);
  expect([levels, builtInRules]).toEqual([families.level, families.rule]);
  expect([frequencies, webhookSources, starts]).toEqual([
    families.frequency,
    families.source,
    families.start,
  ]);
});

test("a problem's field is worded before the problem is", () => {
  const problem = { code: "too-long", field: "message", limit: 2048 } as const;
  expect(wordFailure(catalogue("en"), problem)).toBe(
    "The message is too long. The limit is 2,048 bytes.",
  );
  expect(wordFailure(catalogue("zh-TW"), problem)).toBe("訊息太長了，上限是 2,048 位元組。");
});

test.each([
  [12, "12 ms"],
  [1240, "1.2 s"],
  [59_990, "1 min 0 s"],
  [125_000, "2 min 5 s"],
])("%i ms reads as %s", (ms, expected) => {
  expect(wordDuration(catalogue("en"), ms)).toBe(expected);
});

test.each([
  [["zh-TW", "en"], "zh-TW"],
  [["zh-Hant-HK"], "zh-TW"],
  [["zh_TW"], "zh-TW"],
  [["en-GB", "zh-TW"], "en"],
  [["ja", "zh-TW"], "zh-TW"],
  [["fr"], "en"],
  [[], "en"],
])("a system that prefers %j gets %s", (preferred, expected) => {
  expect(systemLanguage(preferred)).toBe(expected);
});
