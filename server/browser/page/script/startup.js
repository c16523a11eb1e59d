// Waits for an application that draws itself after its page has loaded.

import { collapse, is } from './dom.js';
import { nextChange } from './settle.js';

const LONGEST_WAIT_MS = 5000;
/** Shadow roots and style changes come with no mutation that the document sees. */
const LOOK_AGAIN_MS = 100;
const MOST_NODES = 500;
const LONGEST_PLACEHOLDER = 40;
const WORKABLE = 'a[href],button,input,select,textarea,canvas,video,iframe,embed,[contenteditable],[role=button]';
const PROGRESS = `[aria-busy=true],progress,[role=progressbar],
  :is([class*=loading i],[class*=spinner i],[class*=skeleton i],[id*=splash]):not(body)`;
const APPLICATION = 'script[src],script[type=module],body > :is(div[id],main[id],:not(:defined))';

let hasWaited = false;

/** Only the first call in a document waits. */
export async function awaitFirstDrawing() {
  if (hasWaited) return;
  hasWaited = true;
  for (const end = performance.now() + LONGEST_WAIT_MS; performance.now() < end && isStarting();) {
    await nextChange({ ms: LOOK_AGAIN_MS });
  }
}

/** @returns {boolean} Whether the page is an application that shows nothing yet, or only that it is loading. */
function isStarting() {
  const { body, scripts } = document;
  const hasApplication = document.querySelector(APPLICATION) !== null;
  if (!body || scripts.length === 0 || !hasApplication) return false;
  const words = firstWords(body);
  if (words !== null) return words === '' || saysLoading(body, words);
  // The menus may be there before the content.
  const main = document.querySelector('main,[role=main]');
  const mainWords = main && firstWords(main);
  return main !== null && mainWords !== null && saysLoading(main, mainWords);
}

/** @param {Element} box @param {string} words @returns {boolean} */
function saysLoading(box, words) {
  return /(…|\.\.\.)$/.test(words) || is(box, PROGRESS) || [...box.querySelectorAll(PROGRESS)].some(isShown);
}

/** @param {Element} element @returns {boolean} */
function isShown(element) {
  return element.checkVisibility({ visibilityProperty: true });
}

/** @param {Node} root @returns {string | null} The few words that it shows; null if it has more, or a control. */
function firstWords(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  let words = '';
  for (let count = 0, node = walker.nextNode(); node; node = walker.nextNode()) {
    let own = /** @type {string | null} */ ('');
    if (node instanceof Element) {
      if (is(node, WORKABLE) && isShown(node)) return null;
      if (node.shadowRoot) own = firstWords(node.shadowRoot);
    } else if (!node.parentElement || isShown(node.parentElement)) {
      own = node.nodeValue;
    }
    words = collapse(`${words} ${own}`);
    if (own === null || words.length > LONGEST_PLACEHOLDER || ++count > MOST_NODES) return null;
  }
  return words;
}
