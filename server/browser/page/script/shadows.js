// Offers the server the elements that may hold a closed shadow root, which only DevTools can see.

import { setOf, shadowOf } from './dom.js';
import { TYPE_CHANGES, typeChanges } from './secrecy.js';

/** Past these, a read offers only the likely hosts. */
const MOST_PLAIN_HOSTS = 60;
const MOST_LIKELY_HOSTS = 500;
const SHADOW_HOST_TAGS = setOf(
  'article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span',
);

/** @type {WeakMap<Element, number>} Each element's height when it was offered: a root that comes later changes it. */
const offeredHosts = new WeakMap();

/** @type {ShadowRoot[]} Those that the last scan met. */
export let shadowRoots = [];

/** @typedef {{likely: Element[], plain: Element[]}} Hosts */

/** @type {Hosts | undefined} What the last scan found, for as long as no node is added or removed. */
let lastScan;
const additions = new MutationObserver(() => {
  lastScan = undefined;
  additions.disconnect();
});

/** @param {boolean} everyOne @returns {Hosts} */
function scanForHosts(everyOne) {
  /** @type {Element[]} */
  const likely = [];
  /** @type {Element[]} */
  const plain = [];
  const { body } = document;
  /** @param {Document | ShadowRoot} scope */
  const scan = (scope) => {
    for (const element of scope.querySelectorAll(':not(tr,td,th,a,li,option,button,input,img,form,svg *)')) {
      const [shadow, tag] = [shadowOf(element), element.localName];
      if (shadow) {
        typeChanges.observe(shadow, TYPE_CHANGES);
        shadowRoots.push(shadow);
        scan(shadow);
      } else if (tag.includes('-')) {
        likely.push(element);
      } else if (SHADOW_HOST_TAGS.has(tag)) {
        if (!element.hasChildNodes() || element.parentNode === body) likely.push(element);
        else if (everyOne || (tag === 'div' && plain.length < MOST_PLAIN_HOSTS)) plain.push(element);
      }
    }
  };
  shadowRoots = [];
  scan(document);
  return { likely: everyOne ? likely : likely.slice(-MOST_LIKELY_HOSTS), plain };
}

/** @param {boolean} everyOne For a picture, which must miss none. @returns {Element[]} */
export function shadowCandidates(everyOne) {
  if (everyOne) return Object.values(scanForHosts(true)).flat();
  // Nothing tells of a root that is attached, nor of what changes in one.
  if (!lastScan || shadowRoots.length > 0 || Object.values(lastScan).flat().some(shadowOf)) {
    lastScan = scanForHosts(false);
    additions.observe(document, { subtree: true, childList: true });
  }
  const offered = lastScan.likely
    .filter((host) => host.parentNode === document.body || offeredHosts.get(host) !== heightOf(host))
    .concat(lastScan.plain.filter((host) => !offeredHosts.has(host)));
  for (const host of offered) offeredHosts.set(host, heightOf(host));
  return offered;
}

/** @param {Element} element @returns {number} */
function heightOf(element) {
  return element.getBoundingClientRect().height;
}
