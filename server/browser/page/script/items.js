// Rows and items: what tells one "Delete" button from the next.

import { callCache } from './cache.js';
import { collapse, is, lineage, shadowOf } from './dom.js';
import { noteDescription } from './renaming.js';
import { FIELD_ROLES, GROUP_ROLES } from './roles.js';
import { FIELDS } from './secrecy.js';

export const ITEM_TAGS = 'tr,li,article,[role=row],[role=listitem],[role=article]';
const IDENTIFYING_CHARS = 300;
const LONGEST_ROW = 1500;
/** An age changes by itself and does not make a row another row. */
const AGES = /\d+ ?[a-z]+ ago/g;

/** @type {Map<Element, string>} */
const itemTexts = callCache();

/** @type {WeakSet<Element>} An item stays one when it is selected or moved, and so is no longer like its neighbours. */
const knownItems = new WeakSet();

/** @param {Element} element @returns {boolean} */
export function isItem(element) {
  if (is(element, ITEM_TAGS)) return true;
  if (!element.firstElementChild || is(element, 'td,th,[role=gridcell],[role=cell]')) return false;
  return [element.previousElementSibling, element.nextElementSibling].some(
    (sibling) =>
      sibling?.localName === element.localName &&
      sibling.getAttribute('class') === element.getAttribute('class') &&
      sibling.childElementCount === element.childElementCount,
  );
}

/** @param {Element} item @returns {string} Its leading pieces of text, one a line, without what was typed into it. */
export function itemText(item) {
  let text = itemTexts.get(item);
  if (text !== undefined) return text;
  text = '';
  const walker = document.createTreeWalker(item.firstChild ? item : (shadowOf(item) ?? item), NodeFilter.SHOW_TEXT);
  while (text.length < IDENTIFYING_CHARS && walker.nextNode()) {
    const piece = collapse(walker.currentNode.nodeValue);
    if (piece && !walker.currentNode.parentElement?.closest(`script,style,button,[role=menu],${FIELDS}`))
      text += `${piece}\n`;
  }
  text = text.replace(AGES, '');
  itemTexts.set(item, text);
  return text;
}

/**
 * A field is known by its item's first words alone, as a validation message may appear beside it.
 * @param {Element} element @param {string} role @param {string} name
 * @returns {number} A digest that changes when the element comes to stand for something else.
 */
export function identityOf(element, role, name) {
  const around = lineage(element).slice(GROUP_ROLES.has(role) ? 0 : 1);
  const row = around.find((ancestor) => is(ancestor, 'tr,[role=row]'));
  const counts = (/** @type {Element} */ box, /** @type {number} */ up) =>
    up < 5 ? knownItems.has(box) || isItem(box) : is(box, ITEM_TAGS);
  const item = row ?? around.find((ancestor, up) => counts(ancestor, up) && itemText(ancestor) !== '');
  if (item) knownItems.add(item);
  const text = item ? itemText(item) || collapse(item.textContent) : '';
  const described = `${role}\n${name}\n${FIELD_ROLES.has(role) ? text.split('\n', 1)[0] : text}`;
  let digest = 0x811c9dc5;
  for (let at = 0; at < described.length; at++) digest = Math.imul(digest ^ described.charCodeAt(at), 0x01000193);
  noteDescription(element, digest >>> 0, { role, name, item: text });
  return digest >>> 0;
}

/** @param {Element} element @returns {boolean} Whether it is a row whose drawn text fits one line. */
export function isShortRow(element) {
  return element instanceof HTMLElement && is(element, 'tr,[role=row]') && element.innerText.length < LONGEST_ROW;
}
