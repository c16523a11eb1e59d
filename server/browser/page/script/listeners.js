// Asks which events the page listens for on an element. Only the page's own world knows: see informer.js.

import { callCache } from './cache.js';
import { CHANNEL, elementsAskedWith } from './channel.js';

/** @type {Map<Element, string[]>} */
const known = callCache();

/** @param {Element} element @returns {string[]} The types of event, such as 'click'. */
export function listenersOf(element) {
  if (!known.has(element)) {
    // From outside, an event in a closed shadow root seems to be its host's.
    const root = element.getRootNode();
    const answers = root instanceof ShadowRoot && root.mode === 'closed' ? [] : ask(element);
    elementsAskedWith(element).forEach((each, at) => known.set(each, answers[at]?.match(/\S+/g) ?? []));
  }
  return known.get(element) ?? [];
}

/** @param {Element} element @returns {string[]} For each element of the question, its types with spaces between. */
function ask(element) {
  let answer = '';
  /** @param {Event} event */
  const hear = (event) => (answer = String(Reflect.get(event, 'detail')));
  addEventListener(`${CHANNEL}!`, hear);
  EventTarget.prototype.dispatchEvent.call(element, new Event(`${CHANNEL}?`, { composed: true }));
  removeEventListener(`${CHANNEL}!`, hear);
  return answer.split('\n');
}

/** @param {Element} element @param {string[]} types @returns {boolean} */
export function listensFor(element, types) {
  return listenersOf(element).some((type) => types.includes(type));
}
