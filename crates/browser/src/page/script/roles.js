// What kind of control an element is.
import { listening } from "./known.js";

const CONTROLS = new Set(
  `button checkbox combobox link menuitem menuitemcheckbox menuitemradio option radio searchbox
   slider spinbutton switch tab textbox treeitem`.split(/\s+/),
);

/** @type {Map<string, string>} */
const INPUTS = new Map([
  ["button", "button"],
  ["submit", "button"],
  ["reset", "button"],
  ["image", "button"],
  ["checkbox", "checkbox"],
  ["radio", "radio"],
  ["range", "slider"],
  ["file", "file"],
]);

/** @param {Element} element */
export const declaredRole = (element) => element.getAttribute("role")?.trim().split(" ")[0] ?? "";

/** @param {Element} element */
export function isEditable(element) {
  if (element instanceof HTMLInputElement) return !INPUTS.has(element.type);
  if (element instanceof HTMLTextAreaElement) return true;
  return element instanceof HTMLElement && element.isContentEditable === true;
}

/** Empty unless it is a control by its tag or its role. @param {Element} element */
export function roleOf(element) {
  if (element instanceof HTMLSelectElement) return "select";
  const declared = declaredRole(element);
  if (CONTROLS.has(declared)) return declared;
  if (element instanceof HTMLInputElement) return INPUTS.get(element.type) ?? "textbox";
  switch (element.localName) {
    case "a":
    case "area":
      return element.hasAttribute("href") && declared !== "presentation" ? "link" : "";
    case "button":
    case "summary":
      return "button";
    case "textarea":
      return "textbox";
    case "canvas":
    case "video":
    case "audio":
      return element.localName;
    case "body":
      return isEditable(element) ? "textbox" : "";
    default:
      return element.hasAttribute("contenteditable") && isEditable(element) ? "textbox" : "";
  }
}

/**
 * What an element with no role seems to be for.
 * @param {Element} element @param {string} cursor Empty if it is only inherited.
 */
export function guessRole(element, cursor) {
  // The eight edges of a window would only be noise.
  if (/^[nesw]{1,2}-resize$/.test(cursor) && !/^(ew|ns)/.test(cursor)) return "";
  const classes = element.getAttribute("class") ?? "";
  if (element.getAttribute("draggable") === "true") return "draggable";
  if (/move|grab|all-scroll|(col|row|ew|ns)-resize/.test(cursor)) return "draggable";
  if (/(draggable|sortable)-handle|draggable(\s|$)/.test(classes)) return "draggable";
  if (cursor === "pointer" || listening.press.has(element)) return "clickable";
  if (listening.drop.has(element) || /droppable|drop-?zone/.test(classes)) return "dropzone";
  if (Number.parseInt(element.getAttribute("tabindex") ?? "", 10) >= 0) return "clickable";
  return listening.hover.has(element) ? "hoverable" : "";
}

/** @param {Element} element */
export const isDisabled = (element) => element.matches(":disabled, [aria-disabled=true]");
