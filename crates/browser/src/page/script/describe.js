// One control in words: `textbox "Name" value="Ann" required`.
import { givenName, hintOf, spareName } from "./names.js";
import { isDisabled, isEditable } from "./roles.js";
import { isSecret } from "./secrets.js";
import { oneLine, quoted } from "./text.js";

const LISTED_OPTIONS = 25;

/** @param {Element} element */
export function fieldValue(element) {
  if (element instanceof HTMLSelectElement) {
    return [...element.selectedOptions].map((option) => oneLine(option.label)).join(", ");
  }
  if (element instanceof HTMLInputElement) {
    if (element.files) return [...element.files].map((file) => file.name).join(", ");
    return isEditable(element) || element.type === "range" ? element.value : "";
  }
  if (element instanceof HTMLTextAreaElement) return element.value;
  // biome-ignore lint/performance/useDomNodeTextContent: the line breaks are wanted
  if (element instanceof HTMLElement && isEditable(element)) return element.innerText.trim();
  return element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow") ?? "";
}

/** @param {HTMLSelectElement} select @param {number} limit */
export function optionsOf(select, limit) {
  const options = [...select.options].filter((option) => !option.disabled && !option.hidden);
  const listed = options.slice(0, limit).map((option) => quoted(oneLine(option.label), 100));
  if (options.length > limit) listed.push(`and ${options.length - limit} more`);
  return `options=(${listed.join(", ")})`;
}

/** Where a link leads, if its name may not tell. @param {HTMLAnchorElement} link @param {string} name */
function destination(link, name) {
  if (/^(javascript|data|blob):/.test(link.protocol)) return "";
  if (link.origin !== location.origin) return link.href;
  const isFile = /\.(?!html?$|php$|aspx?$|jsp$)[a-z]\w{1,3}$/i.test(link.pathname);
  return isFile || !name ? (link.getAttribute("href") ?? "") : "";
}

/** @param {Element} element @param {string} name */
function details(element, name) {
  const words = [];
  /** @param {string} key @param {string | null} value */
  const add = (key, value, limit = 100) => value && words.push(`${key}=${quoted(value, limit)}`);
  const value = fieldValue(element);
  if (element instanceof HTMLInputElement && isEditable(element) && element.type !== "text") {
    words.push(`type=${element.type}`);
  }
  if (!isSecret(element)) add("value", value, 10_000);
  else if (value) words.push("filled");
  const placeholder = oneLine(element.getAttribute("placeholder"));
  if (!value && placeholder !== name) add("placeholder", placeholder);
  for (const end of ["min", "max"]) {
    add(end, element.getAttribute(end) ?? element.getAttribute(`aria-value${end}`));
  }
  if (element instanceof HTMLSelectElement) words.push(optionsOf(element, LISTED_OPTIONS));
  if (element instanceof HTMLInputElement && element.list) {
    const suggestions = [...element.list.options].slice(0, LISTED_OPTIONS);
    add("suggests", suggestions.map((option) => option.value).join(", "), 500);
  }
  if (element instanceof HTMLAnchorElement) add("to", destination(element, name), 200);
  return words;
}

/** @type {[string, string][]} */
const STATES = [
  ["checked", "input:checked, [aria-checked=true]"],
  ["mixed", "[type=checkbox]:indeterminate, [aria-checked=mixed]"],
  ["pressed", "[aria-pressed=true]"],
  ["selected", "[aria-selected=true]"],
  ["current", "[aria-current]:not([aria-current=false])"],
  ["expanded", "[aria-expanded=true], details[open] > summary"],
  ["collapsed", "[aria-expanded=false], details:not([open]) > summary"],
  ["has-menu", "[aria-haspopup]:not([aria-haspopup=false], [aria-expanded])"],
  ["multiple", "[multiple]"],
  ["readonly", "[readonly], [aria-readonly=true]"],
  ["required", ":required, [aria-required=true]"],
  ["invalid", ":user-invalid, [aria-invalid=true]"],
];
const ANY_STATE = STATES.map(([, selector]) => selector).join(", ");

/** @param {Element} element */
function states(element) {
  const possible = element.matches(ANY_STATE) ? STATES : [];
  const words = possible.filter(([, selector]) => element.matches(selector)).map(([word]) => word);
  if (element instanceof HTMLInputElement && words.includes("invalid") && !isSecret(element)) {
    if (element.validationMessage) words.push(`because=${quoted(element.validationMessage)}`);
  }
  if (isDisabled(element)) words.push("disabled");
  return words;
}

/**
 * @param {Element} element @param {string} role
 * @param {string | null} content Its visible text, or null if that follows on lines of its own.
 */
export function describe(element, role, content) {
  const given = givenName(element);
  const name = given || (content === null ? "" : content || spareName(element));
  const words = [role];
  if (name) words.push(quoted(name));
  else if (content !== null && !element.hasAttribute("placeholder")) {
    const hint = hintOf(element);
    if (hint) words.push(`hint=${quoted(hint, 60)}`);
  }
  if (content && !name.includes(content)) words.push(`text=${quoted(content)}`);
  return [...words, ...details(element, name), ...states(element)].join(" ");
}
