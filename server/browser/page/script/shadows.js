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

/** @param {boolean} everyOne For a picture, which must miss none. @returns {Element[]} */
export function shadowCandidates(everyOne) {
  /** @type {Element[]} */
  const likely = [];
  /** @type {Element[]} */
  const plain = [];
  /** @param {Document | ShadowRoot} scope */
  const scan = (scope) => {
    for (const element of scope.querySelectorAll(':not(tr,td,th,a,li,option,button,input,img,form,svg *)')) {
      const shadow = shadowOf(element);
      const isCustom = element.localName.includes('-');
      if (shadow) {
        typeChanges.observe(shadow, TYPE_CHANGES);
        shadowRoots.push(shadow);
        scan(shadow);
      } else if (isCustom || SHADOW_HOST_TAGS.has(element.localName)) {
        if (isCustom || !element.firstChild || element.parentNode === document.body) likely.push(element);
        else if (everyOne || element.localName === 'div') plain.push(element);
      }
    }
  };
  shadowRoots = [];
  scan(document);
  if (everyOne) return likely.concat(plain);
  const offered = likely
    .slice(-MOST_LIKELY_HOSTS)
    .filter((host) => host.parentNode === document.body || offeredHosts.get(host) !== heightOf(host))
    .concat(plain.slice(0, MOST_PLAIN_HOSTS).filter((host) => !offeredHosts.has(host)));
  for (const host of offered) offeredHosts.set(host, heightOf(host));
  return offered;
}

/** @param {Element} element @returns {number} */
function heightOf(element) {
  return element.getBoundingClientRect().height;
}
