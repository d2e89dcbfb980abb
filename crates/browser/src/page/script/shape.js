// Once an element's content has been read, these give it its form.
import { describe } from "./describe.js";
import { givenName } from "./names.js";
import { BAR, BREAK, IN, isControl, isSpacing, OUT, wordsOf } from "./pieces.js";
import { declaredRole } from "./roles.js";
import { asRow } from "./tables.js";
import { quoted } from "./text.js";
import { scrolledBy, shareOfView } from "./tree.js";

/** @import { Piece } from "./pieces.js" */

const LONGEST_NAME = 200;
const GROUPS = /^(alert|alertdialog|dialog|listbox|menu|menubar|radiogroup|tablist|tree|nav)$/;

/** @param {Piece} head @param {Piece[]} inside */
const nested = (head, inside) => [BREAK, { ...head, opens: true }, IN, ...inside, OUT];

/** @param {Piece[]} inside @param {Element} element @param {string} role @returns {Piece[]} */
export function asControl(inside, element, role, guessed = false) {
  const filled = inside.filter((piece) => !isSpacing(piece) && piece.kind !== "prefix");
  const [first] = filled;
  const onlyWraps = filled.length === 1 && first !== undefined && isControl(first);
  if (onlyWraps && guessed && role !== "draggable" && role !== "dropzone") return inside;
  const words = wordsOf(inside);
  const holdsControls = filled.some(isControl) && !(onlyWraps && first.guessed);
  const isRow = first === BAR;
  if (holdsControls || isRow || words.length > LONGEST_NAME) {
    const hasOwnWords = filled.some((piece) => !isControl(piece) && wordsOf([piece]));
    if (role === "clickable" && !hasOwnWords) return inside;
    // Such a listener serves what is inside, as at the root of an app.
    if (guessed && (role === "hoverable" || shareOfView(element) > 0.5)) return inside;
    /** @type {Piece} */
    const head = { kind: "control", text: describe(element, role, null), element, opens: true };
    return isRow ? [head, ...inside] : nested(head, inside);
  }
  if (!words && (guessed || role === "link")) {
    const { width, height } = element.getBoundingClientRect();
    if ((!width || !height) && !element.firstElementChild) return inside;
  }
  const text = describe(element, role, words);
  /** @type {Piece} */
  const piece = { kind: "control", text, element, name: words, guessed };
  if (role !== "link" && !guessed) return [BREAK, piece, BREAK];
  return [...inside.filter((part) => part.kind === "prefix").slice(0, 1), piece];
}

/** @param {Piece[]} inside @param {Element} element */
export function asScrollable(inside, element) {
  const text = `scrollable at=${scrolledBy(element, false) ?? scrolledBy(element, true)}%`;
  return nested({ kind: "control", text, element }, inside);
}

/** @param {Piece[]} inside @param {Element} frame @returns {Piece[]} */
export function asFrame(inside, frame) {
  const name = givenName(frame) || frame.getAttribute("title");
  const text = name ? `frame ${quoted(name)}` : "frame";
  const content = /** @type {Piece} */ ({ kind: "frame", text: "", element: frame });
  return nested({ kind: "control", text, element: frame }, [...inside, content]);
}

/** @param {Element} item */
function numberOf(item) {
  const list = item.parentElement;
  if (!(list instanceof HTMLOListElement) || list.childElementCount > 1000) return "";
  const { listStyleType } = getComputedStyle(item);
  if (listStyleType === "none") return "";
  const step = list.reversed ? -1 : 1;
  const items = [...list.children].filter((child) => child instanceof HTMLLIElement);
  let number = (list.reversed && !list.hasAttribute("start") ? items.length : list.start) - step;
  for (const other of items) {
    number = other.hasAttribute("value") ? other.value : number + step;
    if (other === item) break;
  }
  const letters = listStyleType.match(/^(lower|upper)-(alpha|latin)$/);
  if (!letters || number < 1 || number > 26) return `${number}.`;
  return `${String.fromCharCode(number + (letters[1] === "lower" ? 96 : 64))}.`;
}

/**
 * How to shape a heading, a row, a dialog and the like.
 * @param {Element} element @returns {((inside: Piece[]) => Piece[]) | undefined}
 */
export function structureOf(element) {
  const role = declaredRole(element).replace("navigation", "nav");
  const tag = element.localName;
  /** @param {string} text @returns {(inside: Piece[]) => Piece[]} */
  const prefixed = (text) => (inside) =>
    inside.every(isSpacing) ? inside : [BREAK, { kind: "prefix", text }, ...inside];
  if (/^h[1-6]$/.test(tag)) return prefixed("#".repeat(Number(tag[1])));
  if (role === "heading") return prefixed("##");
  if (tag === "tr" || role === "row") return asRow;
  const number = tag === "li" && numberOf(element);
  if (number) return prefixed(number);
  if ((tag === "ol" || tag === "ul") && element.matches("li ol, ol li ul")) {
    return (inside) => [IN, ...inside, OUT];
  }
  const group = [role, tag].find((name) => GROUPS.test(name));
  if (!group) return undefined;
  return (inside) => {
    if (inside.every(isSpacing)) return inside;
    const name = givenName(element);
    return nested({ kind: "mark", text: name ? `${group} ${quoted(name)}` : group }, inside);
  };
}
