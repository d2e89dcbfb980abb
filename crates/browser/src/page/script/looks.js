// Puts into the text what a page says by its looks, so that $19⁹⁹ does not read as $1999.
import { isSpacing } from "./pieces.js";

/** @import { Piece } from "./pieces.js" */
/** @typedef {[before: string, after: string]} Marks */

/** @type {Marks} */
const RAISED = ["^(", ")"];
/** @type {Marks} */
const LOWERED = ["_(", ")"];
/** What stands around each part of a formula. @type {Record<string, (Marks | null)[]>} */
const FORMULAS = {
  mfrac: [
    ["((", ")/"],
    ["(", "))"],
  ],
  mroot: [
    ["(", ")"],
    ["^(1/(", "))"],
  ],
  msup: [null, RAISED],
  mover: [null, RAISED],
  msub: [null, LOWERED],
  munder: [null, LOWERED],
  msubsup: [null, LOWERED, RAISED],
  munderover: [null, LOWERED, RAISED],
};

/** @param {Node | null} sibling */
const beside = (sibling) => (sibling instanceof Text ? sibling.data : "");

/** @param {Element} element @param {CSSStyleDeclaration} style @returns {Marks[]} */
export function marksOf(element, style) {
  const { localName: tag, previousSibling, nextSibling } = element;
  /** @type {Marks[]} */
  const marks = [];
  if (tag === "sup" && /^\s*[\d−-]/.test(element.textContent ?? "")) {
    marks.push([/^[/⁄]$/.test(beside(nextSibling)) ? " " : "^", ""]);
  }
  if (tag === "sub" && (/\d$/.test(beside(previousSibling)) || /^\d/.test(beside(nextSibling)))) {
    marks.push(LOWERED);
  }
  if (element instanceof MathMLElement) {
    if (tag === "msqrt") marks.push(["√(", ")"]);
    const whole = element.parentElement;
    const own = FORMULAS[whole?.localName ?? ""]?.find((_, at) => whole?.children[at] === element);
    if (own) marks.push(own);
  }
  // Some shops take the line away and draw their own.
  const isStruck =
    tag === "del" || tag === "s" || style.textDecorationLine.includes("line-through");
  if (isStruck) marks.push(["~~", "~~"]);
  return marks;
}

/** @param {Piece[]} inside @param {Marks} marks @returns {Piece[]} */
export function surrounded(inside, [before, after]) {
  /** @param {Piece} piece */
  const hasWords = (piece) => piece.kind === "text" && !isSpacing(piece);
  const [first, last] = [inside.findIndex(hasWords), inside.findLastIndex(hasWords)];
  // What is struck inside something struck has its marks already.
  if (before === "~~" && first === last && /^\s*~~.*~~\s*$/.test(inside[first]?.text ?? "")) {
    return inside;
  }
  return inside.map((piece, at) => {
    let { text } = piece;
    if (at === first) text = text.replace(/^\s*/, (gap) => gap + before);
    if (at === last) text = text.trimEnd() + after + text.slice(text.trimEnd().length);
    return at === first || at === last ? { ...piece, text } : piece;
  });
}
