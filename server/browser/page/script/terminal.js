// Reads xterm.js terminals. They mostly draw on a canvas, so their text is asked of the page's own object, through a
// listener that terminal.go puts on the terminal's element.

import { callCache } from './cache.js';
import { childrenOf } from './dom.js';
import { ids } from './registry.js';
import { overlaps } from './visibility.js';
/** @import { Place, Walk } from './walk.js' */

/**
 * @typedef {object} Screen
 * @property {string[]} rows The scrollback and the view. A row ends with a line end unless the next continues it.
 * @property {number} top The first row in view.
 * @property {number} height How many rows are in view.
 */

const terminals = document.getElementsByClassName('xterm');
const ROWS_OF_CONTEXT = 200;

/** A busy page may not answer the server in time. After these tries, the terminal is taken to have no buffer. */
const MOST_TRIES = 3;

/** @type {WeakMap<Element, number>} */
const tries = new WeakMap();
/** @type {Map<Element, Screen | undefined>} */
const screens = callCache();

/** @returns {number | undefined} The id of a terminal that the server should connect. */
export function terminalToConnect() {
  const terminal = [...terminals].find(
    (each) => (tries.get(each) ?? 0) < MOST_TRIES && each.querySelector('.xterm-screen') && !screenOf(each),
  );
  if (terminal) tries.set(terminal, (tries.get(terminal) ?? 0) + 1);
  return terminal && ids.of(terminal);
}

/** @param {Element} element @returns {boolean} Whether it is the part of a terminal that shows the text. */
export function isTerminalScreen(element) {
  return terminals.length > 0 && element.localName === 'div' && element.classList.contains('xterm-screen');
}

/** @param {Element} element @returns {Screen | undefined} Nothing if the terminal does not answer. */
export function screenOf(element) {
  const terminal = element.closest('.xterm');
  if (terminal && !screens.has(terminal)) {
    /** @param {Event} event */
    const take = (event) => screens.set(terminal, JSON.parse(Reflect.get(event, 'detail')));
    terminal.addEventListener('diwall-terminal-text', take);
    terminal.dispatchEvent(new Event('diwall-terminal-read'));
    terminal.removeEventListener('diwall-terminal-text', take);
  }
  return terminal ? screens.get(terminal) : undefined;
}

/**
 * @param {Screen} screen
 * @returns {number} Where the view's text starts: its first line, or the key that it lies in.
 */
function firstRow({ rows, top }) {
  let first = top;
  while (first > 0 && !rows[first - 1].endsWith('\n')) first--;
  const boundary = rows.slice(0, first).findLastIndex((row) => /-----(BEGIN|END) /.test(row));
  return boundary >= 0 && rows[boundary].includes('-----BEGIN') &&
    first - boundary < ROWS_OF_CONTEXT ? boundary : first;
}

/** @param {Screen} screen @returns {string[]} The rows in view, after those that tell what they mean. */
export function rowsWithContext({ rows, top, height }) {
  return rows.slice(Math.max(0, top - ROWS_OF_CONTEXT), top + height);
}

/** @returns {string[]} Texts in which the server may find secrets that the terminals' views do not name. */
export function terminalContexts() {
  return [...screens.values()].flatMap((screen) => (screen?.top ? rowsWithContext(screen).join('') : []));
}

/**
 * A tree shows the view. Markdown and a search take the scrollback too.
 * @param {Walk} walk @param {Element} element @param {Place} place
 * @returns {boolean} Whether the element is a terminal's screen, which is then read.
 */
export function visitTerminal(walk, element, place) {
  const screen = isTerminalScreen(element) && screenOf(element);
  if (!screen) return false;
  const { markdown, search } = walk.options;
  if (!markdown) walk.visitNodes(childrenOf(element).filter((part) => part.querySelector('textarea')), place);
  walk.flush();
  const rows = markdown || search ? screen.rows : screen.rows.slice(firstRow(screen), screen.top + screen.height);
  const line = { id: -ids.of(element), depth: place.depth, role: markdown ? 'code' : 'text',
    name: rows.join('').trimEnd() };
  if (line.name) walk.emit({ ...line, in_view: overlaps(element.getBoundingClientRect(), place.sight.view) }, place);
  return true;
}
