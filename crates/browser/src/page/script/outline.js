// Walks the page in reading order.
import { endRefs, hasSuspects, listening, startRefs, suspect } from "./known.js";
import { marksOf, surrounded } from "./looks.js";
import { forgetLabels, givenName, nameOf } from "./names.js";
import { BREAK, IN, OUT, SPACE, typeset } from "./pieces.js";
import { declaredRole, guessRole, isEditable, roleOf } from "./roles.js";
import { asksForLogin } from "./secrets.js";
import { asControl, asFrame, asScrollable, structureOf } from "./shape.js";
import { barsBefore, forgetTables } from "./tables.js";
import { cut, oneLine, quoted } from "./text.js";
import { childrenOf, focused, front, isHidden, scrolls, shareOfView, showsText } from "./tree.js";

/** @import { Piece } from "./pieces.js" */

/**
 * What an element takes from those around it.
 * @typedef {object} Around
 * @property {number} depth
 * @property {string} cursor
 * @property {boolean} [delegated] A listener further out serves the items of this list.
 * @property {boolean} [labelling] Its text is already the name of a field.
 */

const SKIPPED = /^(head|script|style|noscript|template|defs|symbol|title|desc|datalist)$/;
const OPAQUE = /^(input|select|textarea|canvas|video|audio|img|progress|meter)$/;
const DEEPEST = 500;

class Walk {
  /** @type {Piece[]} */
  pieces = [];
  /** @type {Element | null} */
  skipped = null;
  login = false;
  isCut = false;

  /** @param {number} room In characters. @param {number} time In milliseconds. */
  constructor(room, time) {
    this.room = room;
    this.deadline = performance.now() + time;
    this.visited = 0;
  }

  /** @param {Element} element @param {Around} around */
  visit(element, around) {
    if (SKIPPED.test(element.localName) || element === this.skipped) return;
    const style = getComputedStyle(element);
    if (isHidden(element, style)) return;
    const { display, cursor } = style;
    const isInFormula =
      element instanceof MathMLElement && !element.matches("math[display=block], mtr, mtd");
    const flows =
      display === "inline" || display === "contents" || display.startsWith("ruby") || isInFormula;
    const isBlock = (!flows && !display.startsWith("inline")) || element.localName === "br";
    const edge = isBlock ? BREAK : flows ? undefined : SPACE;
    this.pieces.push(...barsBefore(element));
    if (edge) this.pieces.push(edge);
    const inner = { ...around, depth: around.depth + 1, cursor };
    if (style.visibility === "visible") this.shown(element, style, around, inner);
    else if (!OPAQUE.test(element.localName)) this.children(element, style, inner);
    if (edge) this.pieces.push(edge);
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {Around} around @param {Around} inner */
  shown(element, style, around, inner) {
    const start = this.pieces.length;
    /** @param {(inside: Piece[]) => Piece[]} shape */
    const reshape = (shape) => {
      for (const piece of shape(this.pieces.splice(start))) this.pieces.push(piece);
    };
    if (/^(i?frame)$/.test(element.localName)) {
      if (element.clientWidth > 4 && element.clientHeight > 4)
        reshape((all) => asFrame(all, element));
      return;
    }
    const role = roleOf(element);
    const field = element instanceof HTMLLabelElement ? element.control : null;
    const guess = role || field ? "" : this.guess(element, around, inner);
    if (role) inner.labelling = inner.delegated = false;
    if (field) this.label(element, field, inner);
    else if (guess === "clickable") inner.delegated ||= servesItems(element);

    const isField = role !== "" && isEditable(element);
    if (isField) this.login ||= asksForLogin(element);
    if (!this.picture(element, around) && !isField && !OPAQUE.test(element.localName)) {
      this.children(element, style, inner);
    }
    for (const marks of marksOf(element, style)) reshape((inside) => surrounded(inside, marks));
    const structure = role ? undefined : structureOf(element);
    if (structure) reshape(structure);
    if (role || guess) this.room -= 30;
    if (role) reshape((inside) => asControl(inside, element, role));
    else if (scrolls(element, style)) reshape((inside) => asScrollable(inside, element));
    else if (guess) reshape((inside) => asControl(inside, element, guess, true));
  }

  /** @param {Element} element @param {Around} around @param {Around} inner */
  guess(element, around, inner) {
    if (element === document.body || element === document.documentElement) return "";
    if (around.labelling && !listening.press.has(element)) return "";
    const own = guessRole(element, inner.cursor === around.cursor ? "" : inner.cursor);
    return own || (around.delegated && isItem(element) ? "clickable" : "");
  }

  /** @param {Element} label @param {HTMLElement} field @param {Around} inner */
  label(label, field, inner) {
    const isDrawn = field.checkVisibility({ visibilityProperty: true });
    // The label is all that shows of such a field, and a click on it works.
    const standsIn = !isDrawn && field.matches("[type=checkbox], [type=radio], [type=file]");
    if (standsIn) this.pieces.push(...asControl([], field, roleOf(field)));
    const isNamedOtherwise = field.matches(
      "[aria-label], [aria-labelledby], progress, meter, output",
    );
    const isShort =
      (label.textContent ?? "").length < 300 || label.querySelector("select") !== null;
    inner.labelling = (isDrawn || standsIn) && !isNamedOtherwise && isShort;
  }

  /** Whether it stands for all that is in it. @param {Element} element @param {Around} around */
  picture(element, around) {
    if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) {
      this.pieces.push({ kind: "mark", text: `progress ${element.value}/${element.max}` });
      return true;
    }
    const role = declaredRole(element);
    if (role === "progressbar" && element.hasAttribute("aria-valuenow")) {
      const text = `progress ${quoted(element.getAttribute("aria-valuenow") ?? "")}`;
      this.pieces.push({ kind: "mark", text });
    }
    const isSvg = element.localName === "svg";
    if (element.localName !== "img" && role !== "img" && !isSvg) return false;
    const name = isSvg
      ? givenName(element) || oneLine(element.querySelector(":scope > title")?.textContent)
      : nameOf(element);
    if (name && !around.labelling) {
      this.room -= name.length;
      this.pieces.push({ kind: "mark", text: `image ${quoted(name)}`, name });
    }
    return !isSvg && name !== "";
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {Around} inner */
  children(element, style, inner) {
    if (!element.shadowRoot) suspect(element);
    /** @type {boolean | undefined} */
    let hasText;
    for (const child of childrenOf(element)) {
      const isLate = ++this.visited % 256 === 0 && performance.now() > this.deadline;
      this.isCut ||= this.room <= 0 || isLate;
      if (this.isCut) return;
      if (child instanceof Element && inner.depth < DEEPEST) this.visit(child, inner);
      if (!(child instanceof Text) || inner.labelling) continue;
      const text = child.substringData(0, this.room);
      this.isCut = text.length < child.length;
      if (!text.trim() && style.whiteSpaceCollapse === "collapse") this.pieces.push(SPACE);
      else {
        hasText ??= showsText(style);
        if (hasText) this.text(text, style.whiteSpaceCollapse !== "collapse");
      }
    }
  }

  /** @param {string} text @param {boolean} keepsLines */
  text(text, keepsLines) {
    (keepsLines ? text.split("\n") : [text]).forEach((line, index) => {
      if (index) this.pieces.push(BREAK);
      const spaced = keepsLines ? line.replace(/\s/g, "\u00a0") : line.replace(/\s+/g, " ");
      this.room -= spaced.length + Number(index > 0);
      this.pieces.push({ kind: "text", text: spaced });
    });
  }
}

/** @param {Element} element */
const servesItems = (element) =>
  element.matches("ul, ol, table, tbody") || shareOfView(element) < 0.5;

/** @param {Element} element */
function isItem(element) {
  if (element.matches("li, tr")) return !element.querySelector("a[href], button, [role]");
  const parent = element.parentElement;
  if (!parent || parent.childElementCount < 3 || !listening.press.has(parent)) return false;
  const other = element.previousElementSibling ?? element.nextElementSibling;
  return other?.localName === element.localName && other.classList[0] === element.classList[0];
}

/** @param {{ confirmed: number, next: number, room: number, time: number }} order */
export function outline({ confirmed, next, room, time }) {
  startRefs(confirmed, next);
  forgetLabels();
  forgetTables();
  const walk = new Walk(room, time);
  const top = { depth: 0, cursor: "auto" };
  const cover = document.documentElement && front();
  if (cover) {
    walk.pieces.push({ kind: "mark", text: "in front", opens: true }, IN);
    walk.visit(cover, top);
    walk.pieces.push(OUT);
    walk.skipped = cover;
  }
  // Behind a native modal dialog, nothing can be reached.
  if (document.documentElement && !cover?.matches(":modal"))
    walk.visit(document.documentElement, top);
  return {
    ...typeset(walk.pieces, focused()),
    title: cut(oneLine(document.title), 200),
    next: endRefs(),
    login: walk.login,
    covered: Boolean(cover),
    cut: walk.isCut,
    suspects: hasSuspects(),
  };
}
