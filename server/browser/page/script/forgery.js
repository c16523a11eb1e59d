// Finds a page's anti-forgery tokens by what they are: generated values that its links and forms carry back to the
// site, that name nothing, and that no person is shown.

import { asWords, says } from './captions.js';
import { looksRandom } from './subjects.js';

const SHORTEST_TOKEN = 10;
const MOST_LINKS = 2000;
/** A parameter's value that is long enough, and holds a digit or a capital. */
const LONG_PARAMETER = /[?&][^=&]+=(?=[^&#]*[\dA-Z])[\w%+/=.:~-]{10,}(?:[&#]|$)/;

/** @param {string} name @param {string} value @returns {boolean} */
function mayBeToken(name, value) {
  if (value.length < SHORTEST_TOKEN || value.length > 512 || !/^[\w+/=.:~\\-]+$/.test(value) || value.startsWith('/'))
    return false;
  const words = asWords(name);
  return says(words, 'forgery_token') || (looksRandom(value) && !says(words, 'identifier not_secret'));
}

/** @returns {string[]} */
export function forgeryTokens() {
  /** @type {Map<string, Set<string>>} For each value, the different addresses that carry it. */
  const carriers = new Map();
  const tokens = new Set();
  for (const field of document.querySelectorAll('form[method=post i] input[type=hidden][name],meta[name][content]')) {
    const [name, value] = [field.getAttribute('name') ?? '',
      field.getAttribute('value') ?? field.getAttribute('content') ?? ''];
    const isMeant = field.localName === 'input' || says(asWords(name), 'forgery_token private_key');
    if (isMeant && mayBeToken(name, value)) tokens.add(value);
  }
  const links = [...document.querySelectorAll('a[href*="="]')].slice(0, MOST_LINKS);
  for (const link of links.map((each) => each.getAttribute('href') ?? '').filter((href) => LONG_PARAMETER.test(href))) {
    const address = URL.parse(link, document.baseURI);
    if (address?.origin !== location.origin) continue;
    const acts = [...address.searchParams.keys()].some((name) => says(asWords(name), 'action_parameter'));
    for (const [name, value] of address.searchParams) {
      if (!mayBeToken(name, value)) continue;
      carriers.set(value, (carriers.get(value) ?? new Set()).add(address.pathname + address.search));
      if (acts || carriers.get(value)?.size === 2) tokens.add(value);
    }
  }
  if (tokens.size === 0) return [];
  const shown = shownText();
  return [...tokens].filter((token) => !shown.includes(token));
}

/** @returns {string} The page's path and words. A value that stands there names something. */
function shownText() {
  const pieces = [location.pathname];
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  while (pieces.length < MOST_LINKS && walker.nextNode()) {
    const { nodeValue, parentElement } = walker.currentNode;
    const isLong = nodeValue !== null && nodeValue.length >= SHORTEST_TOKEN && /\d/.test(nodeValue);
    if (isLong && parentElement?.localName !== 'script') pieces.push(nodeValue);
  }
  return pieces.join('\n');
}
