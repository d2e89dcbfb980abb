// A table as one line for each row, with its cells under their headings.
import { BAR, BREAK, isSpacing, SPACE } from "./pieces.js";
import { declaredRole } from "./roles.js";

/** @import { Piece } from "./pieces.js" */

const WIDEST_SPAN = 20;
/** @type {Piece} */
const ROW_END = { ...BAR };
/** @type {Piece} */
const FROM_ABOVE = { kind: "mark", text: "(as above)" };

/** By group of rows: how many columns before a cell are filled from above. @type {Map<Element, Map<Element, number>>} */
const gaps = new Map();

export const forgetTables = () => gaps.clear();

/** One line, unless the table only lays the page out. @param {Piece[]} inside */
export function asRow(inside) {
  /** @param {Piece} piece */
  const isGrid = (piece) => piece === BAR || piece === FROM_ABOVE;
  const isLayout =
    inside.length > 400 ||
    inside.some(
      (piece) =>
        piece.kind === "frame" ||
        piece === ROW_END ||
        (piece.text[0] === "#" && piece.kind === "prefix"),
    );
  if (isLayout || inside.every((piece) => isGrid(piece) || isSpacing(piece))) {
    return inside.map((piece) => (isGrid(piece) ? BREAK : piece));
  }
  const spaced = inside.map((piece) => {
    if (isSpacing(piece) || piece.kind === "prefix") return SPACE;
    const hasBar = piece.kind === "text" && piece.text.includes("|");
    return hasBar ? { ...piece, text: piece.text.replaceAll("|", "\\|") } : piece;
  });
  return inside.includes(BAR) ? [...spaced, ROW_END] : inside;
}

/** What stands between a table's cell and the one before it. @param {Element} element */
export function barsBefore(element) {
  const isCell = element instanceof HTMLTableCellElement;
  if (!isCell && !/^(cell|gridcell|columnheader|rowheader)$/.test(declaredRole(element))) return [];
  const before = element.previousElementSibling;
  const span = before instanceof HTMLTableCellElement ? Math.min(before.colSpan, WIDEST_SPAN) : 1;
  const bars = Array.from({ length: span }, () => BAR);
  const group = element.parentElement?.parentElement;
  if (!isCell || !group) return bars;
  if (!gaps.has(group)) gaps.set(group, gapsIn(group));
  for (let gap = gaps.get(group)?.get(element) ?? 0; gap > 0; gap--) bars.push(FROM_ABOVE, BAR);
  return bars;
}

/** @param {Element} group */
function gapsIn(group) {
  /** @type {Map<Element, number>} */
  const found = new Map();
  if (!group.querySelector(":scope > tr > [rowspan]")) return found;
  /** @param {Element} parent */
  const drawn = (parent) => [...parent.children].filter((child) => child.checkVisibility());
  /** For each column, the first row that it is free in. @type {number[]} */
  const freeFrom = [];
  drawn(group).forEach((row, top) => {
    let column = 0;
    for (const cell of drawn(row)) {
      if (!(cell instanceof HTMLTableCellElement)) continue;
      const start = column;
      while ((freeFrom[column] ?? 0) > top) column++;
      found.set(cell, Math.min(column - start, WIDEST_SPAN));
      const right = column + Math.min(cell.colSpan, WIDEST_SPAN);
      // A span of 0 reaches to the end.
      while (column < right) freeFrom[column++] = top + (cell.rowSpan || Infinity);
    }
  });
  return found;
}
