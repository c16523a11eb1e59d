// Scrolls the page or one of its panes.

import { resolve } from './describe.js';
import { is, lineage } from './dom.js';
import { listensFor } from './listeners.js';
import { codeEditorOf } from './roles.js';
import { watchChanges } from './settle.js';
import { isScrollPane } from './visibility.js';
/** @import { Aim } from './describe.js' */

/** @typedef {(box: Element) => boolean} Overflows */

/** @type {Overflows} */
const isTall = (box) => box.scrollHeight > box.clientHeight + 1;
/** @type {Overflows} */
const isWide = (box) => box.scrollWidth > box.clientWidth + 1;

/**
 * @param {Aim & {dx?: number, dy?: number, to?: string}} request With a mark alone, brings it into view; with a
 *   distance too, scrolls its pane.
 * @returns {boolean} Whether nothing was done, because the element scrolls itself and wants the wheel.
 */
export function scrollPage({ mark, identity, dx, dy, to }) {
  watchChanges();
  const element = mark ? resolve({ mark, identity }) : undefined;
  if (element && dx === undefined && dy === undefined && !to) {
    (element.closest('select') ?? element).scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    return false;
  }
  if (element && !to && wantsWheel(element, dy ? isTall : isWide)) return true;
  if (dx) paneToScroll(element, isWide)?.scrollBy({ left: dx, behavior: 'instant' });
  const pane = dy || to ? paneToScroll(element, isTall) : null;
  pane?.scrollBy({ top: to ? (to === 'top' ? -1 : 1) * pane.scrollHeight : dy, behavior: 'instant' });
  return false;
}

/** @param {Element} box @param {Overflows} overflows @returns {boolean} */
function scrolls(box, overflows) {
  const style = getComputedStyle(box);
  const isLocked = (overflows === isWide ? style.overflowX : style.overflowY) === 'hidden';
  return overflows(box) && !isLocked && isScrollPane(box, style);
}

/**
 * @param {Element} element
 * @param {Overflows} overflows
 * @returns {boolean} Whether a script scrolls it, as in a map or a code editor. A field's wheel would change its value.
 */
function wantsWheel(element, overflows) {
  const boxes = lineage(element).filter((box) => !is(box, 'html,body'));
  if (boxes.some((box) => scrolls(box, overflows))) return false;
  if (is(element, 'input,select,[role=slider],[role=spinbutton]')) return false;
  // A framework's root listens for every event, on behalf of others.
  const answersWheel = (/** @type {Element} */ box) => listensFor(box, ['wheel']) && !listensFor(box, ['encrypted']);
  return Boolean(codeEditorOf(element)) || boxes.some(answersWheel);
}

/**
 * @param {Element | undefined} element
 * @param {Overflows} overflows
 * @returns {Element | null} Its pane; else the page; else the largest pane.
 */
function paneToScroll(element, overflows) {
  const page = document.scrollingElement;
  const start = element ?? document.querySelector(':modal');
  const own = start && lineage(start).find((box) => scrolls(box, overflows));
  if (own || !page || overflows(page)) return own ?? page;
  const panes = [...document.querySelectorAll('*')].filter((box) => scrolls(box, overflows));
  return panes.sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight)[0] ?? page;
}
