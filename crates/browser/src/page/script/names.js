// What a control is called.
import { isEditable } from "./roles.js";
import { oneLine } from "./text.js";
import { childrenOf } from "./tree.js";

/** @type {Map<Node, Map<Element, HTMLLabelElement[]>>} */
const labelsByRoot = new Map();

export const forgetLabels = () => labelsByRoot.clear();

/** An element's own `labels` searches the whole document each time. @param {Element} element */
export function labelsOf(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  let labels = labelsByRoot.get(root);
  if (!labels) {
    labels = new Map();
    for (const label of root.querySelectorAll?.("label") ?? []) {
      if (label.control) labels.set(label.control, [...(labels.get(label.control) ?? []), label]);
    }
    labelsByRoot.set(root, labels);
  }
  return labels.get(element) ?? [];
}

/** As a screen reader would say it, without the values of fields. @param {Node} node @returns {string} */
function spoken(node, depth = 0) {
  if (node instanceof Text) return node.data.slice(0, 1000);
  if (!(node instanceof Element) || depth > 12 || isEditable(node)) return "";
  if (node.matches("script, style, select")) return "";
  const { display, visibility } = getComputedStyle(node);
  if (depth && node.localName !== "title" && (display === "none" || visibility === "hidden")) {
    return "";
  }
  let text = node.getAttribute("aria-label") ?? node.getAttribute("alt") ?? "";
  for (const child of text ? [] : childrenOf(node)) {
    if (text.length > 1000) break;
    text += spoken(child, depth + 1);
  }
  return display === "inline" ? text : ` ${text} `;
}

/** @param {Element} element */
export const textOf = (element) => oneLine(spoken(element));

/** The name that the page gave it, apart from its content. @param {Element} element */
export function givenName(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const namers = ids.flatMap((id) => root.getElementById(id) ?? []);
  return (
    oneLine(namers.map(textOf).join(" ")) ||
    oneLine(element.getAttribute("aria-label")) ||
    oneLine(labelsOf(element).map(textOf).join(" "))
  );
}

/** For one with no given name and no visible text. @param {Element} element */
export function spareName(element) {
  if (element instanceof HTMLInputElement && /^(button|submit|reset|image)$/.test(element.type)) {
    return element.value || element.alt || element.title || element.type;
  }
  const title = oneLine(element.getAttribute("title"));
  return element.matches("input, select, canvas, iframe") ? title : textOf(element) || title;
}

/** @param {Element} element */
export const nameOf = (element) => givenName(element) || spareName(element);

/** What its author calls it: often the only clue to an icon. @param {Element} element */
export function hintOf(element) {
  const words = [element, element.firstElementChild].flatMap((part) => [
    part?.getAttribute("name") ?? part?.getAttribute("id"),
    part instanceof SVGGeometryElement && `${part.localName} ${part.getAttribute("fill") ?? ""}`,
    !element.matches("input, select, textarea") && part?.getAttribute("class"),
    part?.getAttribute("src")?.match(/^(?!data:).*?([^/?]+)(\?|$)/)?.[1],
  ]);
  return oneLine(words.filter(Boolean).join(" "));
}
