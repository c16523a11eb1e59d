// The rows of a list, as an act concerns them: which one a control belongs to, which are ticked, what each is called.

import { DIALOGS, isSmall } from './describe.js';
import { collapse, holds, is, lineage, scopeOf } from './dom.js';
import { isItem, ITEM_TAGS } from './items.js';
import { FIELDS, withoutPresentedSecrets } from './secrecy.js';

export const MENUS = '[role=menu],.dropdown-menu,[popover],ul[class*=menu]:is([class*=dropdown],[class*=context])';
const BUTTONS = 'button,[role=button]';
const BOXES = 'input[type=checkbox],[role=checkbox]';
const TICKED = 'input[type=checkbox]:checked,[role=checkbox][aria-checked=true],[aria-selected=true]';
const SELECTABLE_ROWS = `${ITEM_TAGS},[role=treeitem]`;
const MOST_PIECES = 12;
const NAMING_PIECES = 3;
const LONGEST_NAME = 80;

/** @typedef {{node: Node, text: string}} Piece */

/**
 * @param {Element} box
 * @param {Element} [control]
 * @param {string} [without] What does not count, besides menus and fields.
 * @returns {Piece[]} The first texts that a person reads in the box, without the control's own.
 */
export function piecesOf(box, control, without = BUTTONS) {
  const pieces = [];
  const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  while (pieces.length < MOST_PIECES && walker.nextNode()) {
    const node = walker.currentNode;
    const [text, parent] = [collapse(node.nodeValue), node.parentElement];
    if (!parent || !/[\p{L}\p{N}]/u.test(text) || (control !== box && holds(control, node))) continue;
    const apart = parent.closest(`script,style,${without},${MENUS},${FIELDS}`);
    const isDrawn = parent.checkVisibility() && parent.getBoundingClientRect().width > 1;
    if (isDrawn && (!apart || holds(apart, box))) pieces.push({ node, text });
  }
  return pieces;
}

/** @param {Node} first @param {Node} second @returns {boolean} */
export function precedes(first, second) {
  return (first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
}

/** @param {Piece} piece @returns {string} */
export function shownPiece({ node, text }) {
  const parent = /** @type {Element} */ (node.parentElement);
  return withoutPresentedSecrets(parent.closest('td,dd') ?? parent, text);
}

/** @param {Element} row @returns {Element[]} */
function neighboursOf(row) {
  return [row.previousElementSibling, row.nextElementSibling].flatMap((other) => other ?? []);
}

/** @param {Element} control @param {Element} row @returns {boolean} Whether the next row offers the same. */
export function isRepeated(control, row) {
  /** @param {Element} element */
  const wordsOf = (element) =>
    collapse(element.textContent) || (is(element, 'input') && element.getAttribute('value')) ||
    element.getAttribute('class');
  return neighboursOf(row)
    .filter(isSmall)
    .flatMap((other) => [...other.getElementsByTagName(control.localName)])
    .some((twin) => wordsOf(twin) === wordsOf(control));
}

/** @param {Element} row @returns {boolean} Whether it is a bar of actions among rows that can be ticked. */
function isToolbar(row) {
  const canBeTicked = (/** @type {Element} */ other) => other.querySelector('td:first-child')?.querySelector(BOXES);
  return !row.querySelector(BOXES) && neighboursOf(row).some(canBeTicked);
}

/** @param {Element} control @returns {Element | undefined} The one row or item of a list that it belongs to. */
export function rowOf(control) {
  for (const [up, box] of lineage(control).entries()) {
    if (is(box, `${DIALOGS},nav,[role=navigation]`) || !isSmall(box)) return undefined;
    const isRow = is(box, SELECTABLE_ROWS) || (up > 0 && up < 6 && isItem(box) && isRepeated(control, box));
    if (isRow && !box.closest(MENUS) && piecesOf(box, control).length > 0) return isToolbar(box) ? undefined : box;
  }
  return undefined;
}

/**
 * @param {Element} row
 * @param {Element} [control]
 * @returns {string} Its first words. A link or a button names it too, unless the next row has the same.
 */
export function nameOfRow(row, control) {
  const others = neighboursOf(row).flatMap((other) => piecesOf(other, undefined, MENUS).map(({ text }) => text));
  const naming = piecesOf(row, control, others.length > 0 ? MENUS : BUTTONS).filter(({ node, text }) => {
    const pressable = node.parentElement?.closest(`a,${BUTTONS}`);
    return !pressable || pressable === row || !holds(row, pressable) || !others.includes(text);
  });
  let name = '';
  for (const piece of naming.slice(0, NAMING_PIECES)) {
    if (name && name.length + piece.text.length > LONGEST_NAME) break;
    name += (name && ' · ') + shownPiece(piece);
  }
  return name;
}

/** @param {Element} mark A ticked box, or something selected. @returns {Element[]} Its row, if it selects one. */
function rowSelectedBy(mark) {
  const row = mark.closest(SELECTABLE_ROWS);
  if (!row || is(mark, '[role=tab],[role=option],[role=gridcell]')) return [];
  if (row.closest('thead,tfoot,nav,[role=navigation]')) return [];
  if (row.querySelector('[role=columnheader]') || !row.checkVisibility()) return [];
  if (!is(mark, BOXES)) return [row];
  // A box that follows its caption, or that its label fills the row beside, is a setting.
  const first = piecesOf(row)[0]?.node;
  const label = first?.parentElement?.closest('label');
  const isSetting = !first || (label && !is(row, 'tr,[role=row]'));
  return !isSetting && precedes(mark, first) ? [row] : [];
}

/** @param {Element} control @returns {Element[]} The ticked rows of the list that is nearest to it. */
export function tickedRows(control) {
  const marks = [...scopeOf(control).querySelectorAll(TICKED)];
  if (marks.length === 0) return [];
  const rows = [...new Set(marks.flatMap(rowSelectedBy))];
  const list = lineage(control).find((box) => is(box, DIALOGS) || rows.some((row) => row !== box && holds(box, row)));
  return rows.filter((row) => holds(list, row));
}

/** @param {Element} control @returns {Element[]} The items of any markup whose box is ticked, be they settings. */
export function tickedItems(control) {
  const boxes = [...scopeOf(control).querySelectorAll(TICKED)].filter((mark) => is(mark, BOXES));
  const items = boxes.flatMap((box) => lineage(box).slice(1, 5).find(isItem) ?? []);
  return [...new Set(items)].filter((item) => item.checkVisibility() && piecesOf(item).length > 0);
}
