// Gets fields ready for keys, and sets those whose pickers no key or pointer can reach.
import { optionsOf } from "./describe.js";
import { isDisabled, isEditable } from "./roles.js";
import { oneLine } from "./text.js";
import { focused, lineage } from "./tree.js";

const FORMATS = new Map([
  ["date", "2025-12-31"],
  ["time", "23:59"],
  ["datetime-local", "2025-12-31T23:59"],
  ["month", "2025-12"],
  ["week", "2025-W52"],
  ["color", "#ff8800"],
  ["range", "50"],
]);

/** The field that an element is, labels or wraps. @param {Element} element @param {string} kind */
export function fieldIn(element, kind) {
  const labelled = element.closest("label")?.control;
  if (element.matches(kind)) return element;
  if (labelled?.matches(kind)) return labelled;
  const inner = element.querySelectorAll(kind);
  return (inner.length === 1 && inner[0]) || element;
}

/** @param {Element} field */
function announce(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @param {Element} element */
export function focus(element) {
  const target = lineage(element).find((around) => {
    if (around === document.body && around !== element) return false;
    if (around instanceof HTMLElement || around instanceof SVGElement) around.focus();
    return focused() === around || (around === element && lineage(focused()).includes(element));
  });
  return target ? {} : { refusal: "unfocusable" };
}

/** @param {HTMLInputElement} input @param {string} text @param {string} example */
function setPicked(input, text, example) {
  const before = input.value;
  input.value = text.trim();
  const isNumber = input.type === "range" && text.trim() !== "" && Number.isFinite(Number(text));
  const isTaken =
    input.type === "color" ? /^#[\da-f]{6}$/i.test(text.trim()) : input.value || !text;
  if (input.type === "range" ? !isNumber : !isTaken) {
    input.value = before;
    return { refusal: "format", detail: example };
  }
  input.focus();
  announce(input);
  return { done: true };
}

/** Selects the field's text, so that keys replace it. @param {Element} element @param {string} text */
export function startTyping(element, text) {
  const field = fieldIn(element, "input:not([type=hidden]), textarea, [contenteditable]");
  if (isDisabled(field)) return { refusal: "disabled" };
  if (field.hasAttribute("readonly")) return { refusal: "readonly" };
  if (field instanceof HTMLInputElement) {
    const example = FORMATS.get(field.type);
    if (example) return setPicked(field, text, example);
  }
  if (!(field instanceof HTMLElement) || !isEditable(field)) return { refusal: "not-field" };
  const host = lineage(field).findLast(isEditable) ?? field;
  if (host instanceof HTMLElement) host.focus();
  // A page may hand the focus on to a field of its own choice.
  const typedIn = focused();
  if (!typedIn || !isEditable(typedIn) || !host.checkVisibility())
    return { refusal: "unfocusable" };
  if (typedIn instanceof HTMLInputElement || typedIn instanceof HTMLTextAreaElement)
    typedIn.select();
  else getSelection()?.selectAllChildren(typedIn);
  return { done: false };
}

/** @param {Element} element @param {string[]} wanted */
export function choose(element, wanted) {
  const select = fieldIn(element, "select");
  if (!(select instanceof HTMLSelectElement)) return { refusal: "not-select" };
  if (isDisabled(select)) return { refusal: "disabled" };
  if (!select.multiple && wanted.length !== 1) return { refusal: "one-option" };
  const options = [...select.options].filter((option) => !option.matches(":disabled"));
  const chosen = wanted.map(
    (name) =>
      options.find((option) => oneLine(option.label) === oneLine(name)) ??
      options.find((option) => option.value === name) ??
      options.find((option) => oneLine(option.label).toLowerCase() === oneLine(name).toLowerCase()),
  );
  if (chosen.includes(undefined)) return { refusal: "no-option", detail: optionsOf(select, 400) };
  select.focus();
  for (const option of select.options) option.selected = chosen.includes(option);
  announce(select);
  return {};
}

/** @param {Element} element */
export function fileInput(element) {
  const field = fieldIn(element, "input[type=file]");
  return field.matches("input[type=file]:enabled") ? field : null;
}

/** @param {HTMLInputElement} input */
export const takesMany = (input) => input.multiple;
