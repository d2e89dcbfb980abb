// The page as it is drawn: through shadow roots and slots, and without what is hidden.
import { shadowOf } from "./known.js";

/** @param {Element} element @returns {Iterable<Node>} */
export function childrenOf(element) {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length) return assigned;
  }
  if (element instanceof HTMLDetailsElement && !element.open) {
    return element.querySelectorAll(":scope > summary");
  }
  return (shadowOf(element) ?? element).childNodes;
}

/** @param {Element} element @returns {Element | null} */
function parentOf(element) {
  const parent = element.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const slots = shadowOf(parent)?.querySelectorAll("slot") ?? [];
  return [...slots].find((slot) => slot.assignedElements().includes(element)) ?? parent;
}

/** The element and all around it, innermost first. @param {Element | null} element */
export function lineage(element) {
  const found = [];
  for (let at = element; at && found.length < 1000; at = parentOf(at)) found.push(at);
  return found;
}

/** @param {(root: Document | ShadowRoot) => Element | null} pick */
function innermost(pick) {
  let element = pick(document);
  for (;;) {
    const root = element && shadowOf(element);
    const inner = root && pick(root);
    if (!inner || inner.getRootNode() !== root) return element;
    element = inner;
  }
}

export const focused = () => innermost((root) => root.activeElement);

/** @param {number} x @param {number} y */
export const elementAt = (x, y) => innermost((root) => root.elementFromPoint(x, y));

/** @param {Element} element */
const isPage = (element) => element === document.body || element === document.documentElement;

/** Whether nothing in it can be seen. @param {Element} element @param {CSSStyleDeclaration} style */
export function isHidden(element, style) {
  const { display, position } = style;
  if (display === "none" || !display || element.hasAttribute("inert")) return true;
  if (display === "contents" || isPage(element)) return false;
  // Pages draw their own tick boxes and buttons over see-through real ones.
  if (element.matches("select, [type=checkbox], [type=radio], [type=file]")) return false;
  if (style.contentVisibility === "hidden") return true;
  if (style.opacity === "0") {
    const fadesIn = style.transitionDuration !== "0s" && position !== "fixed";
    if (!fadesIn || element.getBoundingClientRect().top < innerHeight) return true;
  }
  const placed = position === "absolute" || position === "fixed";
  const clips = display !== "inline" && style.overflow !== "visible";
  if (!placed && !clips) return false;
  const box = element.getBoundingClientRect();
  if (style.overflowX !== "visible" && box.width <= 1) return true;
  if (style.overflowY !== "visible" && box.height <= 1) return true;
  if (!placed) return false;
  if (/^rect\(([01]px,? ?){4}\)/.test(style.getPropertyValue("clip"))) return true;
  if (/^inset\((50|100)%/.test(style.clipPath)) return true;
  if (!box.width || !box.height) return false;
  if (position === "fixed" && (box.left >= innerWidth || box.top >= innerHeight)) return true;
  return box.right + scrollX <= 0 || (box.bottom <= 0 && Number.parseFloat(style.top) < 0);
}

/** @param {CSSStyleDeclaration} style */
export function showsText(style) {
  if (style.visibility !== "visible" || Number.parseFloat(style.fontSize) < 2) return false;
  if (Number.parseFloat(style.textIndent) < -500) return false;
  return !/^rgba\(.*, 0\)$/.test(style.color) || style.backgroundClip === "text";
}

/** @param {Element} element @param {CSSStyleDeclaration} style */
export function scrolls(element, style) {
  if (!/auto|scroll/.test(style.overflow) || element === document.documentElement) return false;
  const { scrollHeight, clientHeight, scrollWidth, clientWidth } = element;
  return clientHeight > 0 && (scrollHeight > clientHeight + 4 || scrollWidth > clientWidth + 4);
}

/** From 0 to 100, or null if it has nowhere to go. @param {Element} area @param {boolean} sideways */
export function scrolledBy(area, sideways) {
  const room = sideways
    ? area.scrollWidth - area.clientWidth
    : area.scrollHeight - area.clientHeight;
  const gone = Math.abs(sideways ? area.scrollLeft : area.scrollTop);
  return room > 0 ? Math.min(100, Math.round((100 * gone) / room)) : null;
}

/** @param {Element} element */
export function shareOfView(element) {
  const { width, height } = element.getBoundingClientRect();
  return (Math.min(width, innerWidth) * Math.min(height, innerHeight)) / (innerWidth * innerHeight);
}

/** The dialog or overlay that stands in front of the rest of the page. */
export function front() {
  const [x, y] = [innerWidth / 2, innerHeight / 2];
  const middle = lineage(elementAt(x, y));
  const modal = "dialog:modal, [aria-modal=true]";
  const seen = { opacityProperty: true, visibilityProperty: true };
  const declared =
    middle.find((element) => element.matches(modal)) ??
    [...document.querySelectorAll(modal)].findLast(
      (element) => element.checkVisibility(seen) && !isHidden(element, getComputedStyle(element)),
    );
  if (declared) return declared;

  /** @param {Element} element */
  const isFixed = (element) => getComputedStyle(element).position === "fixed";
  const stack = document.elementsFromPoint(x, y);
  const veil = stack.findLast((element) => isFixed(element) && shareOfView(element) > 0.9);
  const top = middle.findLast(isFixed);
  if (!veil || !top) return null;
  // An app that is itself one fixed box has nothing behind it.
  const hasBehind = [...document.querySelectorAll("a[href], button, input, h1, p")].some(
    (other) => !veil.contains(other) && !top.contains(other) && other.checkVisibility(seen),
  );
  return hasBehind ? top : null;
}
