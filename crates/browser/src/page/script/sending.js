// What a step on an element could send off. Nothing here changes the page.
import { fieldValue } from "./describe.js";
import { listening, shadowOf } from "./known.js";
import { forgetLabels, hintOf, nameOf } from "./names.js";
import { isEditable, roleOf } from "./roles.js";
import { isSecret } from "./secrets.js";
import { cut, oneLine } from "./text.js";
import { lineage } from "./tree.js";

const MOST_FIELDS = 20;
const HARMLESS = /^(tab|textbox|searchbox|select|combobox|spinbutton|file)$/;
const CHOICES = /^(checkbox|radio|slider|select)$/;
const SENSITIVE =
  /one-time-code|\bcc-(number|csc)|card.?(number|no)|cv[vc]|passw|secret|token|otp|\bpin\b/i;

/** @param {Element} element */
const isScripted = (element) =>
  listening.press.has(element) ||
  listening.change.has(element) ||
  element.getAttributeNames().some((name) => /^on|method|confirm|^(data-)?hx-/.test(name));

/** @param {Element} control */
const formOf = (control) =>
  "form" in control && control.form instanceof HTMLFormElement ? control.form : null;

/** A choice with no form to wait for is most likely saved at once. @param {Element} choice */
function actsAtOnce(choice) {
  const form = formOf(choice);
  if (!form || isScripted(choice)) return true;
  return lineage(choice).some((around) => form.contains(around) && listening.change.has(around));
}

/** @param {Element} element */
function isPlainLink(element) {
  if (!(element instanceof HTMLAnchorElement) || !/^https?:$/.test(element.protocol)) return false;
  const looksLikeButton = /\b(btn|button)/i.test(element.className);
  const leadsNowhere = /^#?!?$/.test(element.getAttribute("href") ?? "");
  return !isScripted(element) && !looksLikeButton && !leadsNowhere;
}

/** @param {Element} control */
function isHarmless(control) {
  // Whatever role it claims, it still submits its form.
  const isButton = control instanceof HTMLButtonElement || control instanceof HTMLInputElement;
  if (isButton && control.form && /^(submit|image)$/.test(control.type)) return false;
  if (control.querySelector("button, [role=button], [type=submit]")) return false;
  // The click may land on a part of it.
  if ([...control.querySelectorAll("*")].some((part) => listening.press.has(part))) return false;
  const role = roleOf(control);
  if (role === "link") return isPlainLink(control);
  if (HARMLESS.test(role) || control.localName === "summary") return true;
  return CHOICES.test(role) && !actsAtOnce(control);
}

/** @param {Element} area @returns {Element[]} */
function fieldsIn(area) {
  const root = shadowOf(area);
  return [...area.querySelectorAll("*"), ...(root?.querySelectorAll("*") ?? [])]
    .slice(0, 20_000)
    .flatMap((element) => {
      if (element.matches("input, select, textarea, [contenteditable]")) return [element];
      return shadowOf(element) ? fieldsIn(element) : [];
    });
}

/** @param {Element} field */
const fieldLabel = (field) =>
  cut(nameOf(field) || oneLine(field.getAttribute("placeholder")) || hintOf(field), 80);

/** @param {Element} field @param {string} value @returns {[string, string]} */
function entry(field, value) {
  const label = fieldLabel(field);
  const names = ["autocomplete", "name", "id"].map((name) => field.getAttribute(name)).join(" ");
  const isMasked = isSecret(field) || SENSITIVE.test(`${names} ${label}`);
  return [label, isMasked ? "••••" : cut(value, 500)];
}

/** @param {Element} field */
function entryOf(field) {
  if (field.matches("[type=hidden]")) return [];
  const value = field.matches("input:checked") ? "checked" : fieldValue(field);
  return value ? [entry(field, value)] : [];
}

/**
 * Those of its form, or else of the nearest area that has any.
 * @param {Element} control @param {Element | null} left Left out.
 */
function filledFields(control, left) {
  const form = formOf(control);
  for (const area of form ? [form] : lineage(control)) {
    const entries = [...new Set(fieldsIn(area))].filter((field) => field !== left).flatMap(entryOf);
    if (entries.length || area.matches("form, dialog")) return entries.slice(0, MOST_FIELDS);
  }
  return [];
}

/** The control that the element is, or is a part of. @param {Element} element */
function controlOf(element) {
  forgetLabels();
  const around = lineage(element);
  const nearest = around.find((at) => roleOf(at) || at.matches("label") || listening.press.has(at));
  return (nearest instanceof HTMLLabelElement ? nearest.control : nearest) ?? element;
}

/** @param {Element} control */
function controlLabel(control) {
  if (control === document.body || control === document.documentElement) return "";
  const placeholder = oneLine(control.getAttribute("placeholder"));
  return cut(nameOf(control) || placeholder || hintOf(control), 120);
}

/** Its role and its name, which is never a field's value. @param {Element} element */
export function called(element) {
  const control = controlOf(element);
  return [roleOf(control), controlLabel(control)];
}

/** @param {Element} element @param {string | null} typed What is about to be typed in it. */
export function sending(element, typed) {
  const control = controlOf(element);
  const form = formOf(control);
  const buttons = form ? [...document.querySelectorAll("button, input")] : [];
  const button = buttons.find(
    (it) => formOf(it) === form && "type" in it && /^(submit|image)$/.test(String(it.type)),
  );
  return {
    label: controlLabel(control),
    button: button ? controlLabel(button) : "",
    live: CHOICES.test(roleOf(control)) && actsAtOnce(control),
    multiline: !(element instanceof HTMLInputElement) && isEditable(element),
    harmless: isHarmless(control),
    editable: isEditable(element),
    link: roleOf(control) === "link",
    fields:
      typed === null
        ? filledFields(control, null)
        : [entry(element, typed), ...filledFields(control, element)],
  };
}
