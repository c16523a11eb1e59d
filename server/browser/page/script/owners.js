// Finds the control that some words stand for by their place alone.

import { childrenOf, collapse, elementAt, flatAll, holds, is, lineage } from './dom.js';
import { nameOf } from './names.js';
import { CONTROLS, isEditor, roleOf } from './roles.js';
import { isRendered } from './visibility.js';
import { isRow } from './within.js';

const NEAREST_BOXES = 4;
/** How many boxes an editor puts around its frame. */
const DEEPEST_FRAME = 7;

/** @param {Element} words @returns {Element[]} The boxes around them that say nothing else. */
function boxesOfOnly(words) {
  const text = collapse(words.textContent);
  return lineage(words).slice(0, NEAREST_BOXES).filter((box) => collapse(box.textContent) === text);
}

/** @param {Element} words @returns {Element | undefined} The one control, without a name, in their box. */
export function namelessBeside(words) {
  const box = boxesOfOnly(words).find((each) => each.querySelector(CONTROLS));
  const [control, other] = box && !is(box, 'body') ? flatAll(box, CONTROLS).filter(isRendered) : [];
  return control && !other && nameOf(control, roleOf(control)) === '' ? control : undefined;
}

/** @param {Element} words @returns {Element | undefined} Not a box to tick in a list's item, which selects it. */
export function toggleBeside(words) {
  const control = namelessBeside(words);
  const role = control ? roleOf(control) : '';
  const isInItem = boxesOfOnly(words).some((box) => is(box, 'li,tr') || (isRow(box) && box.querySelector(CONTROLS)));
  return role === 'switch' || (role === 'checkbox' && !isInItem) ? control : undefined;
}

/** @param {Element} words @returns {Element | undefined} The link that is stretched, unseen, over their card. */
export function linkOver(words) {
  const { left, top, width, height } = words.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  const link = elementAt(x, y);
  if (!link || !is(link, 'a[href]') || holds(words, link)) return undefined;
  const card = lineage(words).slice(1, NEAREST_BOXES).find((box) => holds(box, link));
  const own = link.getBoundingClientRect();
  const isDrawnThere = x >= own.left && x <= own.right && y >= own.top && y <= own.bottom;
  const isUnseen = !isDrawnThere || (collapse(link.textContent) === '' && !link.querySelector('img,svg'));
  return card && !is(card, 'body,main') && isUnseen ? link : undefined;
}

/** @param {Element} words @param {Element[]} rows @returns {Element[]} The rows' cells in the column that they head. */
export function cellsUnder(words, rows) {
  const header = words.closest('th,thead td');
  const headerRow = header?.parentElement;
  if (!header || !headerRow) return [];
  const column = childrenOf(headerRow).indexOf(header);
  const isLaidOutAlike = (/** @type {Element} */ row) =>
    row !== headerRow && row.childElementCount === headerRow.childElementCount && !row.querySelector('[colspan]');
  return rows
    .filter((row) => row.closest('table') === header.closest('table') && isLaidOutAlike(row))
    .map((row) => childrenOf(row)[column]);
}

/** @returns {string[]} If this document is a framed editor: its frame's title, and the label of the field it serves. */
export function namesOfFramedEditor() {
  if (!document.body || !isEditor(document.body) || !frameElement) return [];
  const names = [frameElement.getAttribute('title') ?? ''];
  let box = /** @type {Element | null} */ (frameElement);
  for (let level = 0; box && level < DEEPEST_FRAME; level++, box = box.parentElement) {
    const field = [box.previousElementSibling, box.nextElementSibling].find((each) => each?.localName === 'textarea');
    if (!field || field.checkVisibility({ visibilityProperty: true })) continue;
    const labels = [...(/** @type {HTMLTextAreaElement} */ (field).labels)].filter((label) => label.checkVisibility());
    return [...names, ...labels.map((label) => label.innerText)];
  }
  return names;
}
