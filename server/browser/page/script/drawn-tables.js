// Finds the columns of tables that are only drawn as such: rows of boxes, or the children of a CSS grid.

import { callCache } from './cache.js';
import { ROWS } from './columns.js';
import { childrenOf, is } from './dom.js';
import { FIELDS } from './secrecy.js';
import { captionText } from './sensitive.js';
import { isStrong, subjectOf } from './subjects.js';

const MOST_COLUMNS = 16;
const TALLEST_HEADER_PX = 120;
const MOST_HEADER_WORDS = 4;

/** @typedef {{cell: Element, header: Element}} DrawnCell */

/** @type {Map<Element, DrawnCell[]>} */
const cellsByList = callCache();

/** @param {Element} list Its children may be rows, or cells. @returns {DrawnCell[]} Those under a secret's name. */
export function drawnSecretCells(list) {
  let cells = cellsByList.get(list);
  if (!cells) cellsByList.set(list, (cells = list.firstElementChild ? [...inRows(list), ...inGrid(list)] : []));
  return cells;
}

/** @param {Element} list @returns {DrawnCell[]} The header is its first row, follows a title, or stands before it. */
function inRows(list) {
  const first = list.firstElementChild;
  if (!first?.firstElementChild && !first?.nextElementSibling?.firstElementChild) return [];
  const before = list.previousElementSibling ?? list.parentElement?.previousElementSibling;
  const header = [first, first?.nextElementSibling, before].find((box) => box && mayBeHeaderRow(box));
  return header ? underSecretNames(cellsOf(header), childrenOf(list).map(cellsOf)) : [];
}

/** @param {Element} box @returns {boolean} */
function mayBeHeaderRow(box) {
  return box.firstElementChild !== null && !is(box, ROWS) && namesColumns(cellsOf(box));
}

/** @param {Element} row @returns {Element[]} Its children, inside any wrappers. */
function cellsOf(row) {
  if (row.childElementCount > MOST_COLUMNS) return [];
  return row.childElementCount === 1 && row.firstElementChild ? cellsOf(row.firstElementChild) : childrenOf(row);
}

/** @param {Element} grid @returns {DrawnCell[]} */
function inGrid(grid) {
  const style = grid.childElementCount >= 4 ? getComputedStyle(grid) : undefined;
  if (!style?.display.endsWith('grid')) return [];
  const width = style.gridTemplateColumns.replace(/\[.*?\]/g, '').trim().split(/\s+/).length;
  const cells = childrenOf(grid);
  if (!namesColumns(cells.slice(0, width))) return [];
  const rows = [];
  for (let at = width; at < cells.length; at += width) rows.push(cells.slice(at, at + width));
  return underSecretNames(cells.slice(0, width), rows);
}

/** @param {Element[]} cells @returns {boolean} Whether they are short names, side by side, and one is a secret's. */
function namesColumns(cells) {
  if (cells.length < 2 || cells.length > MOST_COLUMNS) return false;
  const [left, right] = cells.slice(-2).map((cell) => cell.getBoundingClientRect());
  if (left.right > right.left + 1 || Math.max(left.height, right.height) > TALLEST_HEADER_PX) return false;
  const isName = (/** @type {string} */ name) => name.split(' ').length <= MOST_HEADER_WORDS && !isStrong(name);
  return cells.some(namesSecret) && cells.map(captionText).every(isName);
}

/**
 * @param {Element} cell
 * @param {number} column The first holds the names in a list of names and values.
 * @returns {boolean}
 */
function namesSecret(cell, column) {
  return column > 0 && subjectOf(captionText(cell))?.direct === true && !cell.querySelector(FIELDS);
}

/** @param {Element[]} headers @param {Element[][]} rows @returns {DrawnCell[]} */
function underSecretNames(headers, rows) {
  return headers.filter(namesSecret).flatMap((header) => {
    const above = header.getBoundingClientRect();
    const isBeneath = (/** @type {Element} */ cell) => {
      const box = cell.getBoundingClientRect();
      return box.top >= above.bottom - 1 && box.left < above.right - 1 && box.right > above.left + 1;
    };
    return rows.flatMap((row) => {
      const cell = row.length === headers.length ? row[headers.indexOf(header)] : row.slice(1).find(isBeneath);
      return cell && Math.abs(row.length - headers.length) <= 2 && isBeneath(cell) ? [{ cell, header }] : [];
    });
  });
}
