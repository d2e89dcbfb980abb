// The outline before it is set in lines.
import { refOf } from "./known.js";
import { FRAME, oneLine, plain } from "./text.js";

/**
 * `text` is the page's; `mark` is ours; a `prefix` starts the next line that has anything on it.
 * @typedef {object} Piece
 * @property {"text" | "mark" | "prefix" | "control" | "frame" | "break" | "in" | "out"} kind
 * @property {string} text
 * @property {string} [name] What it adds to the name of a control around it.
 * @property {Element} [element]
 * @property {boolean} [opens] The control's content follows it.
 * @property {boolean} [guessed] The control has no role of its own.
 */

/** @type {Piece} */
export const BREAK = { kind: "break", text: "" };
/** @type {Piece} */
export const IN = { kind: "in", text: "" };
/** @type {Piece} */
export const OUT = { kind: "out", text: "" };
/** @type {Piece} */
export const SPACE = { kind: "text", text: " " };
/** @type {Piece} */
export const BAR = { kind: "mark", text: "|" };

/** @param {Piece} piece */
export const isSpacing = (piece) => piece.kind !== "frame" && !piece.text.trim();

/** @param {Piece} piece */
export const isControl = (piece) => piece.element !== undefined;

/** @param {Piece[]} pieces */
export const wordsOf = (pieces) =>
  oneLine(
    pieces.map((part) => (part.kind === "text" ? part.text : ` ${part.name ?? ""} `)).join(""),
  );

/** @param {Piece[]} pieces @param {Element | null} focus */
export function typeset(pieces, focus) {
  /** @type {string[]} */
  const lines = [];
  /** @type {number[]} */
  const frames = [];
  /** @type {string[]} */
  let line = [];
  let [run, prefix, depth] = ["", "", 0];
  const endRun = () => {
    // No-break spaces carry the indentation of preformatted text.
    const text = run.replace(/ +/g, " ").replace(/^ /, "").replaceAll("\u00a0", " ").trimEnd();
    if (text) line.push(plain(text));
    run = "";
  };
  const endLine = () => {
    endRun();
    if (!line.length) return;
    lines.push("  ".repeat(Math.min(depth, 8)) + prefix + line.join(" "));
    [line, prefix] = [[], ""];
  };
  for (const { kind, text, element, opens } of pieces) {
    if (kind === "text") run += text;
    else if (kind === "prefix") prefix += `${text} `;
    else if (kind === "frame" && element) {
      frames.push(refOf(element));
      line.push(FRAME);
    } else if (kind === "mark" || kind === "control") {
      endRun();
      const ref = element ? `${element === focus ? " focused" : ""} [ref=e${refOf(element)}]` : "";
      line.push(text + ref + (opens ? ":" : ""));
    } else {
      endLine();
      depth += Number(kind === "in") - Number(kind === "out");
    }
  }
  endLine();
  return { text: lines.join("\n"), frames };
}
