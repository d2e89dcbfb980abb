import type { Token } from "markdown-it";
import { createElement, Fragment, memo, type ReactNode, useRef } from "react";
import { shallow } from "zustand/shallow";
import { CopyButton } from "../design/CopyButton";
import { scrollable } from "../design/scrollable";
import { type Block, nothingParsed, parse, parseInline, type References, safeLink } from "./blocks";
import { Code } from "./Code";
import "./markdown.css";

/** Emphasis can nest without limit, and React draws by recursion. */
const DEEPEST = 40;
/** Blocks stand in groups, so that React and the browser can pass over the finished ones whole. */
const GROUP_BLOCKS = 12;

/** Builds elements from tokens and never from HTML, so a reply cannot bring markup of its own. */
export function Markdown({ text }: { text: string }) {
  const parsed = useRef(nothingParsed);
  parsed.current = parse(text, parsed.current);
  const { blocks, references } = parsed.current;
  const groups = [];
  for (let start = 0; start < blocks.length; start += GROUP_BLOCKS) {
    groups.push(
      <Group
        key={start}
        blocks={blocks.slice(start, start + GROUP_BLOCKS)}
        references={references}
      />,
    );
  }
  return <div className="markdown">{groups}</div>;
}

const Group = memo(
  ({ blocks, references }: { blocks: Block[]; references: References }) => (
    <div>{draw(blocks.flat(), references)}</div>
  ),
  (before, now) => shallow(before.blocks, now.blocks),
);

const Inline = memo(({ source, references }: { source: string; references: References }) =>
  draw(parseInline(source, references), references),
);

function draw(tokens: Token[], references: References): ReactNode {
  const open: { token: Token; siblings: ReactNode[] }[] = [];
  let nodes: ReactNode[] = [];
  let skipped = 0;
  for (const token of tokens) {
    if (token.nesting === 0) {
      nodes.push(leaf(token, nodes.length, references));
    } else if (skipped > 0 || (token.nesting > 0 && open.length >= DEEPEST)) {
      skipped += token.nesting;
    } else if (token.nesting > 0) {
      open.push({ token, siblings: nodes });
      nodes = [];
    } else {
      const parent = open.pop();
      parent?.siblings.push(container(parent.token, parent.siblings.length, nodes));
      nodes = parent?.siblings ?? nodes;
    }
  }
  return nodes;
}

function container(token: Token, key: number, children: ReactNode): ReactNode {
  if (token.hidden) return <Fragment key={key}>{children}</Fragment>;
  switch (token.tag) {
    case "a":
      return link(token.attrGet("href"), key, children);
    case "ol":
      return (
        <ol key={key} start={Number(token.attrGet("start") ?? 1)}>
          {children}
        </ol>
      );
    case "table":
      return (
        <div key={key} className="table-frame" {...scrollable}>
          <table>{children}</table>
        </div>
      );
    case "th":
    case "td": {
      const align = String(token.attrGet("style")).split(":")[1];
      return createElement(token.tag, { key, "data-align": align }, children);
    }
    default:
      return createElement(token.tag, { key }, children);
  }
}

function leaf(token: Token, key: number, references: References): ReactNode {
  switch (token.type) {
    case "inline":
      return <Inline key={key} source={token.content} references={references} />;
    case "code_inline":
      return <code key={key}>{token.content}</code>;
    case "fence":
    case "code_block":
      return <CodeBlock key={key} info={token.info} code={token.content.replace(/\n$/, "")} />;
    // Loading a picture would tell its server what the bot has read, so it becomes a link.
    case "image":
      return link(token.attrGet("src"), key, token.content || token.attrGet("src"));
    case "softbreak":
    case "hardbreak":
      return <br key={key} />;
    case "hr":
      return <hr key={key} />;
    default:
      return token.content;
  }
}

function link(address: string | number | null, key: number, children: ReactNode): ReactNode {
  const href = safeLink(String(address));
  if (!href) return <Fragment key={key}>{children}</Fragment>;
  return (
    <a key={key} href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

const CodeBlock = memo(({ info, code }: { info: string; code: string }) => {
  const language = info.trim().split(/\s/)[0] ?? "";
  return (
    <div className="code-block">
      <div className="code-bar">
        <span className="ellipsis">{language}</span>
        <CopyButton text={code} />
      </div>
      <pre {...scrollable}>
        <Code code={code} language={language} />
      </pre>
    </div>
  );
});
