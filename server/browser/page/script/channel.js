/** Names the events between listeners.js and informer.js. script.go makes it random, so that no page hears them. */
export const CHANNEL = 'RANDOM_CHANNEL';

/** The event by which stopping.js speaks to newtabs.js. */
export const CLICK_STOPPED = `${CHANNEL}.`;

/** An event costs more than the look itself, so one question is about this many elements. */
const ELEMENTS_ASKED = 48;

/** @param {Element} first @returns {Element[]} Those that a question about it stands for: it, and the next ones. */
export function elementsAskedWith(first) {
  const walker = document.createTreeWalker(first.getRootNode(), NodeFilter.SHOW_ELEMENT);
  walker.currentNode = first;
  const elements = [first];
  while (elements.length < ELEMENTS_ASKED && walker.nextNode())
    elements.push(/** @type {Element} */ (walker.currentNode));
  return elements;
}
