// The flat tree: the document as it is rendered, through shadow roots and slots.

import { isRendered } from './visibility.js';

const MOST_COMPOSED_NODES = 3000;

/** @type {WeakMap<Element, ShadowRoot>} Closed roots, which only the server can find and hand in. */
export const closedRoots = new WeakMap();

/** @param {Element} element @returns {ShadowRoot | undefined} */
export function shadowOf(element) {
  return element.shadowRoot ?? closedRoots.get(element);
}

/** @param {Node} node @returns {node is Element} */
export function isElement(node) {
  return node.nodeType === Node.ELEMENT_NODE;
}

// A field named "matches", "contains" or "children" hides that member of its form, in every world.

/** @param {Element} element @param {string} selector @returns {boolean} */
export function is(element, selector) {
  return Element.prototype.matches.call(element, selector);
}

/** @param {Node | null | undefined} outer @param {Node} inner @returns {boolean} */
export function holds(outer, inner) {
  return Boolean(outer) && Node.prototype.contains.call(outer, inner);
}

/** @param {Element | null} element @returns {Element[]} */
export function childrenOf(element) {
  const children = [];
  const live = element ? Reflect.get(Element.prototype, 'children', element) : [];
  for (let at = 0, count = live.length; at < count; at++) children.push(live[at]); // Its iterator is far slower.
  return children;
}

/** @param {Element} element @returns {Node[]} */
export function flatChildren(element) {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  const children = [];
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** @param {Node} node @returns {Element | null} */
export function flatParent(node) {
  const parent = node.parentNode;
  if (!parent || !isElement(parent)) return parent instanceof ShadowRoot ? parent.host : null;
  const shadow = shadowOf(parent);
  if (!shadow) return parent;
  return [...shadow.querySelectorAll('slot')].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/** @param {Node} node @returns {Element[]} Nearest first, starting with the node if it is an element. */
export function lineage(node) {
  const elements = [];
  for (let at = isElement(node) ? node : flatParent(node); at; at = flatParent(at)) elements.push(at);
  return elements;
}

/** @param {Element} element @param {string} selector @returns {Element | undefined} */
export function flatClosest(element, selector) {
  return lineage(element).find((ancestor) => is(ancestor, selector));
}

/**
 * @param {Element} element
 * @returns {boolean} Whether it shows nodes that are not its own descendants. A large one is not searched.
 */
function isComposed(element) {
  const descendants = element.getElementsByTagName('*');
  return (
    descendants.length < MOST_COMPOSED_NODES &&
    [element, ...descendants].some((each) => shadowOf(each) || each instanceof HTMLSlotElement)
  );
}

/** @param {Element} root @param {string} selector @returns {Element[]} */
export function flatAll(root, selector) {
  if (!isComposed(root)) return [...root.querySelectorAll(selector)];
  return flatChildren(root)
    .filter(isElement)
    .flatMap((child) => [...(is(child, selector) ? [child] : []), ...flatAll(child, selector)]);
}

/** @param {Node} node @returns {string} What `innerText` would be if it followed slots and shadow roots. */
export function flatText(node) {
  if (!isElement(node)) return node instanceof Text ? node.data : '';
  if (!isComposed(node)) return node instanceof HTMLElement ? node.innerText : (node.textContent ?? '');
  return flatChildren(node)
    .filter((child) => !isElement(child) || (!SILENT_TAGS.has(child.localName) && isRendered(child)))
    .map(flatText)
    .join(' ');
}

/** @param {Element} element @returns {Document | ShadowRoot} */
export function scopeOf(element) {
  const root = element.getRootNode();
  return root instanceof ShadowRoot ? root : document;
}

/** @param {Element} element @param {string} attribute @returns {Element[]} The elements that an id list names. */
export function referenced(element, attribute) {
  const ids = element.getAttribute(attribute)?.split(/\s+/) ?? [];
  return ids.flatMap((id) => scopeOf(element).getElementById(id) ?? []);
}

/** @returns {Element | null} */
export function focusedElement() {
  let focused = document.activeElement;
  for (let inner = focused; inner; inner = shadowOf(inner)?.activeElement ?? null) focused = inner;
  return focused;
}

/** @param {number} x @param {number} y @returns {Element | null} */
export function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  while (hit) {
    const inner = shadowOf(hit)?.elementFromPoint(x, y);
    if (!inner || inner === hit || inner.getRootNode() !== shadowOf(hit)) break;
    hit = inner;
  }
  return hit;
}

/** @param {string | null | undefined} text @returns {string} */
export function collapse(text) {
  return (text ?? '').replace(/\s+/g, ' ').trim();
}

/** @param {Element} element @returns {boolean} */
export function isFrame(element) {
  return ['iframe', 'frame', 'object', 'embed', 'fencedframe'].includes(element.localName);
}

/** @param {string} list @returns {Set<string>} */
export function setOf(list) {
  return new Set(list.split(' '));
}

/** Tags that continue a sentence even where a flex container makes blocks of them. */
export const PHRASING_TAGS = new Set(
  'a abbr b bdi code em font i kbd mark s samp small span strong sub sup time u'.split(' '),
);

/** @param {Element} element @returns {boolean} Whether it may be one group of a longer number, such as a card's. */
export function isDigitGroup(element) {
  return !element.firstElementChild && /^\s*\d{1,6}\s*$/.test(element.textContent ?? '');
}

/** Tags whose content is never rendered as text. */
export const SILENT_TAGS = new Set(
  'script style noscript template head meta link title desc defs datalist'.split(' '),
);
