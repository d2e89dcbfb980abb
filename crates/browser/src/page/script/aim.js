// Where the pointer must go to reach an element.
import { describe } from "./describe.js";
import { listening } from "./known.js";
import { forgetLabels, labelsOf, textOf } from "./names.js";
import { isDisabled, roleOf } from "./roles.js";
import { elementAt, lineage, scrolledBy, scrolls } from "./tree.js";

/** @typedef {{ refusal: string, detail?: string }} Refusal */
/** @typedef {{ x: number, y: number, scrolled?: boolean, hovered?: boolean }} Point */

/** @type {[number, number][]} */
const SPOTS = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.5, 0.1],
  [0.5, 0.9],
  [0.04, 0.1],
  [0.96, 0.9],
];

/** @param {Element} element @returns {Point[]} */
function pointsOf(element) {
  const contents = new Range();
  contents.selectNodeContents(element);
  const boxes = [...element.getClientRects(), ...contents.getClientRects()];
  return boxes.slice(0, 6).flatMap((box) => {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const width = Math.min(box.right, innerWidth) - left;
    const height = Math.min(box.bottom, innerHeight) - top;
    if (width < 1 || height < 1) return [];
    return SPOTS.map(([across, down]) => ({ x: left + width * across, y: top + height * down }));
  });
}

/** @param {Element | null} cover @returns {Refusal} */
function blockedBy(cover) {
  if (!cover) return { refusal: "unseen" };
  const around = lineage(cover);
  const named = around.find(roleOf) ?? around.slice(0, 3).find(textOf) ?? cover;
  const role = roleOf(named) || "element";
  return { refusal: "covered", detail: describe(named, role, "") };
}

/** @param {Element} element */
const takesClicks = (element) => roleOf(element) !== "" || listening.press.has(element);

/**
 * @param {Element} element
 * @param {{ scroll: boolean, enabled: boolean, uncovered: boolean }} needs
 * @returns {Point | Refusal}
 */
export function aim(element, needs) {
  if (needs.enabled && isDisabled(element)) return { refusal: "disabled" };
  forgetLabels();
  const bodies = [element, ...labelsOf(element)];
  /** @type {Element | null} */
  let cover = null;
  /** @type {(ScrollLogicalPosition | null)[]} */
  const placings = needs.scroll ? ["center", "end", "start"] : [null, "center", "end", "start"];
  for (const block of placings) {
    for (const body of bodies) {
      if (block) body.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
      /** @type {Point | undefined} */
      let onInnerControl;
      for (const spot of pointsOf(body)) {
        const point = { ...spot, scrolled: block !== null, hovered: body.matches(":hover") };
        const hits = lineage(elementAt(point.x, point.y));
        const depth = hits.findIndex((hit) => bodies.includes(hit));
        if (depth >= 0 && !(needs.enabled && hits.slice(0, depth).some(takesClicks))) return point;
        if (!needs.uncovered && (block || (hits[0] && !hits[0].contains(body)))) return point;
        if (depth >= 0) onInnerControl ??= point;
        else cover ??= hits[0] ?? null;
      }
      if (onInnerControl) return onInnerControl;
    }
  }
  return blockedBy(cover);
}

/** Where a frame's own page starts, and how it is scaled. @param {HTMLElement} frame */
function placeOf(frame) {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const scale = box.width / frame.offsetWidth || 1;
  const left = box.left + (frame.clientLeft + Number.parseFloat(style.paddingLeft)) * scale;
  const top = box.top + (frame.clientTop + Number.parseFloat(style.paddingTop)) * scale;
  return { left, top, scale };
}

/** @param {HTMLElement} frame @param {Point} inner @param {boolean} uncovered */
export function outOfFrame(frame, inner, uncovered) {
  const { left, top, scale } = placeOf(frame);
  const point = { ...inner, x: left + inner.x * scale, y: top + inner.y * scale };
  const hit = elementAt(point.x, point.y);
  return hit === frame || (hit && !uncovered) ? point : blockedBy(hit);
}

/** @param {HTMLElement} frame @param {Point} outer */
export function intoFrame(frame, outer) {
  const { left, top, scale } = placeOf(frame);
  return { x: (outer.x - left) / scale, y: (outer.y - top) / scale };
}

/** The area that a wheel over the element moves. @param {Element} element @param {boolean} sideways */
export function scrolled(element, sideways) {
  const inner = lineage(element).find(
    (area) => scrolls(area, getComputedStyle(area)) && scrolledBy(area, sideways) !== null,
  );
  return inner ?? document.scrollingElement ?? document.documentElement;
}

/** @param {Element} element @param {boolean} sideways */
export function scrollArea(element, sideways) {
  const area = scrolled(element, sideways);
  const length = sideways
    ? Math.min(area.clientWidth, innerWidth)
    : Math.min(area.clientHeight, innerHeight);
  return { length, at: scrolledBy(area, sideways) };
}
