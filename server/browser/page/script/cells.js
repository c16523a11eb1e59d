// Finds the cells of a table that hold a secret, by their column's header or by a name in their row.

import { callCache } from './cache.js';
import { asWords, says } from './captions.js';
import { headersFor, headersOf, isUnder } from './columns.js';
import { childrenOf, is, lineage } from './dom.js';
import { drawnSecretCells } from './drawn-tables.js';
import { CONTROLS, LONGEST_CAPTION, secretsIn, valueText } from './presented.js';
import { captionText } from './sensitive.js';
import { isKey, isStrong, subjectOf } from './subjects.js';
/** @import { Header } from './columns.js' */
/** @import { Subject } from './subjects.js' */

const FARTHEST_LIST = 6;

/** @type {Map<Element, string[]>} */
const secretsByRow = callCache();

/** @param {Element} row @returns {string[]} What its cells hold under a secret's header, or after a secret's name. */
export function rowSecrets(row) {
  let secrets = secretsByRow.get(row);
  if (secrets) return secrets;
  const cells = childrenOf(row);
  const underHeaders = headersFor(row).flatMap((header) => {
    const subject = subjectOf(header.name);
    const own = subject ? cells.filter((cell) => isUnder(cell, header)) : [];
    return own.flatMap((cell) => secretsIn(subject, cell, header.firm || isSmallWord(cell)));
  });
  const values = headersFor(row).flatMap((header) => namedInRow(cells, header));
  secrets = [...underHeaders, ...values, ...afterRowHeader(cells), ...cells.flatMap(namedByNeighbour)];
  secretsByRow.set(row, secrets);
  return secrets;
}

/** @param {Element} cell @returns {boolean} Whether it holds one word in lower case, as few labels and states are. */
function isSmallWord(cell) {
  const value = valueText(cell);
  return /^\p{Ll}+$/u.test(value) && !says(value, 'adjective');
}

/** @type {Map<Element, Map<Element, string[]>>} By list, then by each of its cells and the boxes round them. */
const drawnSecrets = callCache();

/** @param {Element} element @param {string} text @returns {string[]} Those of the drawn table that it is in. */
export function drawnColumnSecrets(element, text) {
  const boxes = lineage(element).slice(0, FARTHEST_LIST);
  return boxes.flatMap((list, up) => {
    if (drawnSecretCells(list).length === 0) return [];
    const byChild = drawnSecrets.get(list) ?? secretsByChild(list);
    drawnSecrets.set(list, byChild);
    const child = boxes[up - 1];
    const staysInChild = child && text.length <= 2 * (child.textContent ?? '').length && child.childElementCount > 1;
    return staysInChild ? (byChild.get(child) ?? []) : [...byChild.values()].flat();
  });
}

/** @param {Element} list @returns {Map<Element, string[]>} */
function secretsByChild(list) {
  const byChild = new Map();
  for (const { cell, header } of drawnSecretCells(list)) {
    const child = lineage(cell).find((box) => box.parentElement === list);
    const secrets = secretsIn(subjectOf(captionText(header)), cell, isSmallWord(cell));
    // A row of tabs or links looks like a header too.
    const believed = is(header, CONTROLS) ? secrets.filter(isStrong) : secrets;
    byChild.set(child, [...(byChild.get(child) ?? []), ...believed]);
  }
  return byChild;
}

/** @param {Element} cell @returns {string[]} */
function namedByNeighbour(cell) {
  if (is(cell, 'th,[role=columnheader]')) return [];
  const isAssigned = /^\s*(?:[=:]|=>)\s*$/.test(cell.previousElementSibling?.textContent ?? '');
  const before = isAssigned ? cell.previousElementSibling?.previousElementSibling : cell.previousElementSibling;
  const subject = before ? subjectOfCell(before) : undefined;
  if (!before || !subject) return [];
  if (headersOf(cell).length > 0 && !isAssigned)
    return isDescribed(cell) ? [] : secretsIn(subject, cell, false).filter(isKey);
  const isPair = cell.parentElement?.childElementCount === 2;
  return secretsIn(subject, cell, isAssigned || is(before, 'th') || (isPair && /^\p{Ll}+$/u.test(valueText(cell))));
}

/** @param {Element} cell @returns {Subject | undefined} */
export function subjectOfCell(cell) {
  const name = cell.textContent?.trim() ?? '';
  return name.length >= 3 && name.length <= LONGEST_CAPTION ? subjectOf(name) : undefined;
}

/** @param {Element[]} cells @returns {string[]} In a table that is turned on its side, the row holds the secrets. */
function afterRowHeader([first, ...others]) {
  const subject = first && is(first, 'th,[role=rowheader]') ? subjectOfCell(first) : undefined;
  const values = subject?.direct ? others.filter((cell) => !is(cell, 'th') && !isDescribed(cell)) : [];
  return values.flatMap((cell) => secretsIn(subject, cell, false)).filter(isStrong);
}

/** @param {Element[]} cells @param {Header} header @returns {string[]} Under "Value", what an earlier cell names. */
function namedInRow(cells, header) {
  if (!namesValues(header)) return [];
  const at = cells.findIndex((cell) => isUnder(cell, header));
  const names = cells.slice(0, Math.max(at, 0)).map(subjectOfCell);
  const subject = names.find((name) => name?.direct) ?? names.at(-1);
  return subject ? secretsIn(subject, cells[at], true) : [];
}

/** @type {Map<Header, boolean>} */
const valueHeaders = callCache();

/** @param {Header} header @returns {boolean} */
function namesValues(header) {
  if (!valueHeaders.has(header)) valueHeaders.set(header, says(asWords(header.name), 'setting_value'));
  return valueHeaders.get(header) === true;
}

/** @param {Element} cell @returns {boolean} Whether its header says that it holds an id, a hash, a name or a date. */
export function isDescribed(cell) {
  return headersOf(cell).some(({ name }) => says(asWords(name), 'identifier about_secret not_secret'));
}
