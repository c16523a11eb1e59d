// Runs in the page's own world, where DevTools lends it getEventListeners, and answers the questions of listeners.js.
// The page can falsify its answers. They decide which things get a mark, and nothing about safety.

import { CHANNEL, elementsAskedWith } from './channel.js';

/** @type {(target: EventTarget) => Record<string, unknown[]>} */
const nativeListeners = Reflect.get(globalThis, 'getEventListeners');

/** @type {Map<Node, [string, string][]>} The types and selectors of the handlers delegated to a node or above it. */
const delegations = new Map();

/** @param {Element} element @returns {string[]} React listens at its root, and keeps each element's handlers on it. */
function reactTypes(element) {
  const key = Object.keys(element).find((name) => name.startsWith('__reactProps'));
  return Object.entries((key && Reflect.get(element, key)) ?? {})
    .filter(([name, handler]) => name.startsWith('on') && handler)
    .map(([name]) => name.slice(2).toLowerCase().replace('double', 'dbl'));
}

/** @param {Node | null} node @returns {[string, string][]} */
function delegatedAround(node) {
  if (!node) return [];
  let found = delegations.get(node);
  if (!found) {
    if (delegations.size === 0) queueMicrotask(() => delegations.clear());
    found = [...delegatedTo(node), ...delegatedAround(node.parentNode)];
    delegations.set(node, found);
  }
  return found;
}

/** @param {Node} node @returns {[string, string][]} jQuery listens on it for the elements that match a selector. */
function delegatedTo(node) {
  const key = Object.keys(node).find((name) => name.startsWith('jQuery') && Reflect.get(node, name)?.events);
  if (!key) return [];
  /** @type {Record<string, {selector?: string}[]>} */
  const events = Reflect.get(node, key).events;
  return ['click', 'dblclick', 'mousedown', 'contextmenu'].flatMap((type) => {
    // A selector without a class, an id or an attribute tells of no one thing.
    const selectors = (events[type] ?? []).map(({ selector }) => selector ?? '').filter((each) => /[.#[]/.test(each));
    return selectors.length > 0 ? [/** @type {[string, string]} */ ([type, `:is(${selectors.join()})`])] : [];
  });
}

/** @param {Element} element @returns {string} */
function typesOf(element) {
  const delegated = delegatedAround(element.parentNode)
    .filter(([, selector]) => Element.prototype.matches.call(element, selector))
    .map(([type]) => type);
  return [...Object.keys(nativeListeners(element)), ...reactTypes(element), ...delegated].join(' ');
}

addEventListener(
  `${CHANNEL}?`,
  (event) => {
    try {
      const asked = elementsAskedWith(/** @type {Element} */ (event.composedPath()[0]));
      dispatchEvent(new CustomEvent(`${CHANNEL}!`, { detail: asked.map(typesOf).join('\n') }));
    } catch {
      // A page that has bent these built-ins gets fewer marks, and no error in its console.
    }
  },
  true,
);
