// Finds the headers of a cell's column, in tables and in grids that only roles describe.

import { callCache } from './cache.js';
import { childrenOf, is } from './dom.js';
import { captionText } from './sensitive.js';
import { subjectOf } from './subjects.js';

export const ROWS = 'tr,[role=row]';
export const CELLS = 'td,th,[role=cell],[role=gridcell],[role=rowheader]';
export const TABLES = 'table,[role=table],[role=grid],[role=treegrid]';
const HEADER_CELLS = 'th,thead td,[role=columnheader]';
const MOST_HEADER_ROWS = 4;
const WIDEST_SPAN = 20;

/**
 * @typedef {object} Header
 * @property {Element} cell
 * @property {string} name
 * @property {boolean} firm It is marked as a header, and is that of one column only.
 */

/** @type {Map<Element, Header[]>} */
const headersByTable = callCache();

/** @param {Element} row @returns {Header[]} Those of its table, or none if the row is among them. */
export function headersFor(row) {
  const table = row.closest(TABLES) ?? row.parentElement;
  if (!table) return [];
  let headers = headersByTable.get(table);
  if (!headers) headersByTable.set(table, (headers = findHeaders(table)));
  return headers.some(({ cell }) => cell.parentElement === row) ? [] : headers;
}

/** @param {Element} row @returns {boolean} */
function isHeaderRow(row) {
  const cells = childrenOf(row).filter((cell) => cell.textContent?.trim());
  return cells.length > 0 && cells.every((cell) => is(cell, HEADER_CELLS) || cell.querySelector(HEADER_CELLS));
}

/** @param {Element | null | undefined} box @returns {Element[]} */
function firstRows(box) {
  const rows = [];
  for (let row = box?.querySelector(ROWS); row && rows.length < MOST_HEADER_ROWS; row = row.nextElementSibling)
    rows.push(row);
  return rows;
}

/** @param {Element} table @returns {Header[]} */
function findHeaders(table) {
  const own = firstRows(table);
  let rows = own.filter(isHeaderRow);
  // A table whose body scrolls keeps its header in a table of its own, just before.
  for (let box = table, up = 0; rows.length === 0 && box.parentElement && up < 4; box = box.parentElement, up++) {
    const before = firstRows(box.previousElementSibling);
    if (!box.previousElementSibling?.querySelector('tbody td')) rows = before.filter(isHeaderRow);
  }
  const isMarked = rows.length > 0;
  return (isMarked ? rows : own.slice(0, 1)).flatMap(childrenOf).map((cell) => ({
    cell,
    name: captionText(cell),
    firm: isMarked && !is(cell, '[colspan]:not([colspan="1"])'),
  })).filter(({ cell, name }) => isMarked || (cell.previousElementSibling && !name.includes('=') && subjectOf(name)));
}

/** @param {Element} cell @param {Header} header @returns {boolean} Whether the cell stands in the header's column. */
export function isUnder(cell, header) {
  const [cells, headers] = [childrenOf(cell.parentElement), childrenOf(header.cell.parentElement)];
  if (cells.length === headers.length) return cells.indexOf(cell) === headers.indexOf(header.cell);
  // Spans shift the cells, so their places tell.
  const [box, above] = [cell.getBoundingClientRect(), header.cell.getBoundingClientRect()];
  return box.width > 0 && box.left >= above.left - 2 && box.right <= above.right + 2;
}

/** @param {Element} cell @returns {Header[]} */
export function headersOf(cell) {
  return cell.parentElement ? headersFor(cell.parentElement).filter((header) => isUnder(cell, header)) : [];
}

/** @param {Element} table @returns {Element | undefined} The last of the rows that head it. */
export function headerRowOf(table) {
  return firstRows(table).findLast((row) => isHeaderRow(row) && row.closest(TABLES) === table);
}

/** @param {Element} cell @returns {number} How many more columns than one it spans, unless it is its whole row. */
export function extraColumnsOf(cell) {
  const span = cell instanceof HTMLTableCellElement && cell.parentElement?.childElementCount !== 1 ? cell.colSpan : 1;
  return Math.min(span, WIDEST_SPAN) - 1;
}
