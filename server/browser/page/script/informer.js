// Runs in the page's own world, where DevTools lends it getEventListeners, and answers the questions of listeners.js.
// The page can falsify its answers. They decide which things get a mark, and nothing about safety.

import { CHANNEL } from './channel.js';

/** @type {(target: EventTarget) => Record<string, unknown[]>} */
const nativeListeners = Reflect.get(globalThis, 'getEventListeners');

/** @type {Map<Node, [string, string][]>} For each node, the types and selectors of the handlers delegated to it. */
const delegations = new Map();

/**
 * @param {Node} node
 * @param {string} prefix
 * @returns {any} What a library keeps on the node, under a key that ends in a random part.
 */
function keptOn(node, prefix) {
  const key = Object.keys(node).findLast((name) => name.startsWith(prefix) && Reflect.get(node, name));
  return key && Reflect.get(node, key);
}

/** @param {Element} element @returns {string[]} React listens at its root, and keeps each element's handlers on it. */
function reactTypes(element) {
  return Object.entries(keptOn(element, '__reactProps') ?? {})
    .filter(([name, handler]) => name.startsWith('on') && handler)
    .map(([name]) => name.slice(2).toLowerCase().replace('double', 'dbl'));
}

/** @param {Node} node @returns {[string, string][]} */
function delegatedTo(node) {
  let found = delegations.get(node);
  if (!found) {
    if (delegations.size === 0) queueMicrotask(() => delegations.clear());
    const key = Object.keys(node).find((name) => name.startsWith('jQuery') && Reflect.get(node, name)?.events);
    /** @type {Record<string, {selector?: string}[]>} */
    const events = key ? Reflect.get(node, key).events : {};
    found = ['click', 'dblclick', 'mousedown', 'contextmenu'].flatMap((type) => {
      // A selector without a class, an id or an attribute tells of no one thing.
      const selectors = (events[type] ?? []).map(({ selector }) => selector ?? '').filter((each) => /[.#[]/.test(each));
      return selectors.length > 0 ? [/** @type {[string, string]} */ ([type, `:is(${selectors.join()})`])] : [];
    });
    delegations.set(node, found);
  }
  return found;
}

/** @param {Element} element @returns {string[]} jQuery listens further up, for elements that match a selector. */
function delegatedTypes(element) {
  const types = [];
  for (let node = element.parentNode; node; node = node.parentNode) {
    for (const [type, selector] of delegatedTo(node)) if (element.matches(selector)) types.push(type);
  }
  return types;
}

addEventListener(
  `${CHANNEL}?`,
  (event) => {
    try {
      const element = /** @type {Element} */ (event.composedPath()[0]);
      const types = [...Object.keys(nativeListeners(element)), ...reactTypes(element), ...delegatedTypes(element)];
      if (types.length > 0) dispatchEvent(new CustomEvent(`${CHANNEL}!`, { detail: types.join(' ') }));
    } catch {
      // A page that has bent these built-ins gets fewer marks, and no error in its console.
    }
  },
  true,
);
