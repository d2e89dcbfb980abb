// Fields whose values the model never gets.

import { fieldValue } from "./describe.js";
import { drawn } from "./quiet.js";
import { isEditable } from "./roles.js";

const secret = new WeakSet();
/** @type {Set<HTMLElement>} */
const typedByPerson = new Set();

/** A password stays one after the page's "show" button. @param {Element} element */
export function isSecret(element) {
  if (element.matches("input:is([type=password i], [autocomplete*=password i])")) {
    secret.add(element);
  }
  return secret.has(element);
}

/** @param {Element} element */
export function asksForLogin(element) {
  if (!(element instanceof HTMLInputElement) || element.value) return false;
  const names = `${element.autocomplete} ${element.name} ${element.id}`;
  const code = /one-time-code|(\b|_)(t?otp|2fa|mfa)(\b|_)|(verification|sms).?code/i;
  return element.type === "password" || code.test(names);
}

/** @param {Element} element */
export function guard(element) {
  if (!(element instanceof HTMLElement) || !isEditable(element)) return null;
  secret.add(element);
  typedByPerson.add(element);
  return fieldValue(element).slice(0, 100_000);
}

const MASK = "-webkit-text-security";
/** @type {Map<HTMLElement, string>} */
const masked = new Map();

export async function mask() {
  for (const field of [...typedByPerson, ...document.querySelectorAll("input")]) {
    if (!isSecret(field) || masked.has(field)) continue;
    masked.set(field, field.style.getPropertyValue(MASK));
    field.style.setProperty(MASK, "disc", "important");
  }
  // A picture holds another site's frame as that was last drawn.
  if (masked.size) await drawn(2000);
}

export function unmask() {
  for (const [field, before] of masked) field.style.setProperty(MASK, before);
  masked.clear();
}
