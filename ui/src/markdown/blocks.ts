import markdownIt, { type Env, type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";

// CommonMark alone leaves **「this」** unmarked when Chinese follows it without a space.
const parser = markdownIt({ html: false, linkify: true, breaks: true }).use(cjkFriendly);
// File names such as main.rs and notes.md are also domain names.
parser.linkify.set({ fuzzyLink: false });

// Leaves each run of text unparsed, so that a long list or table does not parse them all as it grows.
const blockParser = markdownIt({ html: false });
blockParser.core.ruler.disable("inline");

export type References = Env["references"];

/** The tokens of one top-level paragraph, list, table and so on. */
export type Block = Token[];

export interface Parsed {
  text: string;
  blocks: Block[];
  references?: References;
  /** The blocks that more text cannot change, and the length of their source. */
  settled: { blocks: number; length: number };
}

export const nothingParsed: Parsed = { text: "", blocks: [], settled: { blocks: 0, length: 0 } };

/** The last block may still turn into part of the one before it, as "2" does on becoming "2.". */
const OPEN_BLOCKS = 2;

/** Parses `text`. Where it extends the earlier text, only its last blocks are parsed again. */
export function parse(text: string, earlier: Parsed = nothingParsed): Parsed {
  if (text === earlier.text) return earlier;
  const { settled } = text.startsWith(earlier.text) ? earlier : nothingParsed;
  const tail = text.slice(settled.length);
  const env: Env = {};
  const fresh = topLevel(blockParser.parse(tail, env));

  // A link definition reaches every block, so a text that has one is always parsed whole.
  const { references } = env;
  if (references) {
    return settled.length > 0 ? parse(text) : { text, blocks: fresh, references, settled };
  }
  const closed = Math.max(0, fresh.length - OPEN_BLOCKS);
  const firstOpenLine = fresh[closed]?.[0]?.map?.[0] ?? 0;
  return {
    text,
    blocks: [...earlier.blocks.slice(0, settled.blocks), ...fresh],
    settled: {
      blocks: settled.blocks + closed,
      length: settled.length + startOfLine(tail, firstOpenLine),
    },
  };
}

export function parseInline(source: string, references: References): Token[] {
  return parser.parseInline(source, { references })[0]?.children ?? [];
}

/** A line of Markdown without its marks, for places that show no formatting. */
export function plainText(line: string): string {
  // On one line a table is no longer parsed as one.
  const source = /\| ?:?--/.test(line) ? line.replace(/\|[-:| ]*/g, "").trim() : line;
  const tokens = parser.parse(source, {}).flatMap((token) => token.children ?? token);
  // A reply that opens with a code fence has, on one line, nothing but the fence.
  return tokens.map(({ content, type, info }) => (type === "fence" ? info : content)).join("");
}

function topLevel(tokens: Token[]): Block[] {
  const blocks: Block[] = [];
  for (const token of tokens) {
    if (token.level === 0 && token.nesting >= 0) blocks.push([]);
    blocks.at(-1)?.push(token);
  }
  return blocks;
}

function startOfLine(text: string, line: number): number {
  const lineEnd = /\r\n?|\n/g;
  for (let passed = 0; passed < line; passed++) lineEnd.test(text);
  return lineEnd.lastIndex;
}

/** The address to link to, or null where following it could do more than open a page or mail. */
export function safeLink(address: string): string | null {
  if (!URL.canParse(address)) return null;
  const { protocol, href } = new URL(address);
  return ["http:", "https:", "mailto:"].includes(protocol) ? href : null;
}
