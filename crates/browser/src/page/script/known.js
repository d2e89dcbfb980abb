// What is remembered about a document's elements. The page can see none of it.

/** @type {WeakMap<Element, number>} */
const refs = new WeakMap();
/** @type {Map<number, WeakRef<Element>>} */
const elements = new Map();
let nextRef = 0;

/** @type {WeakMap<Element, ShadowRoot>} */
const closedRoots = new WeakMap();

/** Elements with listeners, which only DevTools can see. */
export const listening = {
  press: new WeakSet(),
  drop: new WeakSet(),
  hover: new WeakSet(),
  change: new WeakSet(),
};

/**
 * Refs above `confirmed` were in an answer that nobody waited for, and may now be another frame's.
 * @param {number} confirmed @param {number} next
 */
export function startRefs(confirmed, next) {
  for (const [ref, element] of elements) {
    if (ref > confirmed || !element.deref()) elements.delete(ref);
  }
  nextRef = next;
}

export const endRefs = () => nextRef;

/** @param {Element} element */
export function refOf(element) {
  const known = refs.get(element);
  if (known && elements.get(known)?.deref() === element) return known;
  refs.set(element, nextRef);
  elements.set(nextRef, new WeakRef(element));
  return nextRef++;
}

/** @param {number} ref */
export function byRef(ref) {
  const element = elements.get(ref)?.deref();
  return element?.isConnected ? element : null;
}

/** @param {Element} host */
export const shadowOf = (host) => host.shadowRoot ?? closedRoots.get(host);

/** @param {(keyof typeof listening | "root")[][]} kinds @param {Node[]} nodes */
export function learn(kinds, ...nodes) {
  nodes.forEach((node, index) => {
    for (const kind of kinds[index] ?? []) if (kind !== "root") listening[kind].add(node);
    if (node.ownerDocument !== document) return;
    // The browser's own roots, as in a video, are not the page's.
    for (
      let root = node.getRootNode();
      root instanceof ShadowRoot;
      root = root.host.getRootNode()
    ) {
      if (canHost(root.host) && !root.host.shadowRoot) closedRoots.set(root.host, root);
    }
  });
}

const HOSTS =
  /^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$|-/;

/** @param {Element} element */
const canHost = (element) => HOSTS.test(element.localName);

const asked = new WeakSet();
/** @type {Element[]} */
let suspects = [];
let spareQuestions = 200;

/**
 * Only DevTools can tell whether an element has a closed shadow root, and asking about all of a
 * large page is slow. Custom and childless elements are the likely ones.
 * @param {Element} element
 */
export function suspect(element) {
  if (asked.has(element) || suspects.length >= 2000 || !canHost(element)) return;
  const custom = element.localName.includes("-");
  if (custom && !element.matches(":defined")) return;
  const empty = () => !element.firstElementChild && !element.textContent?.trim();
  if (custom || (empty() && element.getBoundingClientRect().height) || spareQuestions-- > 0) {
    asked.add(element);
    suspects.push(element);
  }
}

export const hasSuspects = () => suspects.length > 0;

export function takeSuspects() {
  const taken = suspects;
  suspects = [];
  return taken;
}
