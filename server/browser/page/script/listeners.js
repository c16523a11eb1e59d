// Asks which events the page listens for on an element. Only the page's own world knows: see informer.js.

import { callCache } from './cache.js';
import { CHANNEL } from './channel.js';

/** @type {Map<Element, string[]>} */
const known = callCache();

/** @param {Element} element @returns {string[]} The types of event, such as 'click'. */
export function listenersOf(element) {
  let types = known.get(element);
  if (!types) {
    let answer = '';
    /** @param {Event} event */
    const hear = (event) => (answer = String(Reflect.get(event, 'detail')));
    addEventListener(`${CHANNEL}!`, hear);
    EventTarget.prototype.dispatchEvent.call(element, new Event(`${CHANNEL}?`, { composed: true }));
    removeEventListener(`${CHANNEL}!`, hear);
    types = answer ? answer.split(' ') : [];
    known.set(element, types);
  }
  return types;
}

/** @param {Element} element @param {string[]} types @returns {boolean} */
export function listensFor(element, types) {
  return listenersOf(element).some((type) => types.includes(type));
}
