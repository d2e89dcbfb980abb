import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, test, vi } from "vitest";
import { seededRandom, seeds } from "../testing";
import { nothingParsed, type Parsed, parse, plainText, safeLink } from "./blocks";
import { Markdown } from "./Markdown";
import { toPassages } from "./passages";

vi.hoisted(() => vi.stubGlobal("navigator", { languages: ["en"] }));

const html = (text: string) =>
  renderToStaticMarkup(<Markdown text={text} />).replace(
    /^<div class="markdown"><div>|<\/div><\/div>$/g,
    "",
  );

/** Line numbers are left out, since they count from wherever a parse began. */
const shape = ({ blocks }: Parsed) =>
  JSON.stringify(blocks, (key, value) => (key === "map" ? null : value));

describe("a streaming text", () => {
  const lines = [
    "",
    "",
    "",
    "words **bold**",
    "中文",
    "# Title",
    "===",
    "---",
    "- item",
    "  - inner",
    "2. second",
    "    indented",
    "```",
    "> quote",
    "| a | b |",
    "|---|--:|",
    "[name]",
    "[name]: https://example.com",
    "old line end\r",
  ];

  test("parses the same as the whole, wherever it is split", () => {
    for (const seed of seeds(150)) {
      const random = seededRandom(seed);
      const text = Array.from({ length: 20 }, () => lines[random(lines.length)]).join("\n");
      let parsed = nothingParsed;
      for (let end = 0; end < text.length; ) {
        end += 1 + random(12);
        const start = text.slice(0, end);
        parsed = parse(start, parsed);
        expect(shape(parsed), `seed ${seed}: ${JSON.stringify(start)}`).toBe(shape(parse(start)));
      }
    }
  });

  test("does not parse its earlier blocks again", () => {
    const earlier = parse("one\n\ntwo\n\nthree\n\nfo");
    expect(parse(`${earlier.text}ur`, earlier).blocks[1]).toBe(earlier.blocks[1]);
  });

  test("starts afresh when it is replaced", () => {
    expect(shape(parse("other", parse("one\n\ntwo\n\nthree")))).toBe(shape(parse("other")));
  });
});

test("code keeps every character, however far behind or wrong its colours are", () => {
  const code = "let a\n\n".repeat(40);
  const passages = toPassages(code, [
    ["let", "keyword"],
    [" a\n\nlet", "string"],
    ["other", "number"],
  ]);
  expect(passages.flatMap(({ runs }) => runs.map(([text]) => text)).join("")).toBe(code);
  expect(passages.map(({ text }) => text.split("\n").length - 1)).toEqual([30, 30, 20]);
  expect(passages[0]?.runs[0]).toEqual(["let", "keyword"]);
});

describe("drawing", () => {
  test.each([
    [
      "<b onclick=x>hi</b> &amp; `<i>`",
      "<p>&lt;b onclick=x&gt;hi&lt;/b&gt; &amp; <code>&lt;i&gt;</code></p>",
    ],
    ["這是**「重點」**喔", "<p>這是<strong>「重點」</strong>喔</p>"],
    ["3. a\n4. b", '<ol start="3"><li>a</li><li>b</li></ol>'],
    [
      "[a]\n\n[a]: mailto:a",
      '<p><a href="mailto:a" title="mailto:a" target="_blank" rel="noreferrer">a</a></p>',
    ],
    ["see main.rs", "<p>see main.rs</p>"],
    ["[notes](notes.md) [call](tel:1)", "<p>notes call</p>"],
    [
      "![cat](https://example.com/c.png)",
      '<p><a href="https://example.com/c.png" title="https://example.com/c.png" target="_blank" rel="noreferrer">cat</a></p>',
    ],
  ])("%s", (text, expected) => {
    expect(html(text)).toBe(expected);
  });

  test("keeps a column's alignment", () => {
    expect(html("|a|\n|-:|\n|1|")).toContain('<td data-align="right">1</td>');
  });

  test("bounds nesting, and keeps the words", () => {
    const drawn = html(`${"*".repeat(10_000)}deep${"*".repeat(10_000)}`);
    expect(drawn).toContain("deep");
    expect(drawn.split("<strong>").length).toBeLessThan(50);
  });
});

test.each([
  ["https://example.com/a b", "https://example.com/a%20b"],
  ["mailto:someone@example.com", "mailto:someone@example.com"],
  [" JavaScript:void(0)", null],
  ["data:text/html,hello", null],
  ["file:///tmp/page.html", null],
  ["//example.com", null],
  ["/api/session", null],
])("the link %s leads to %s", (address, expected) => {
  expect(safeLink(address)).toBe(expected);
});

test.each([
  [
    "## Done: **two** files in `out`, see [this](https://example.com)",
    "Done: two files in out, see this",
  ],
  ["```sh ls -la", "sh ls -la"],
  ["| a | b | |---|--:| | 1 | 2 |", "a b 1 2"],
  ["2 * 3 <b>", "2 * 3 <b>"],
])("the line %s reads as %s", (line, expected) => {
  expect(plainText(line)).toBe(expected);
});
