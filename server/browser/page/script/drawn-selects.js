// A select that a library has hidden and drawn anew without roles, as Chosen and nice-select do, is a combobox.

import { TALLEST_FIELD_PX } from './aim.js';
import { callCache } from './cache.js';
import { childrenOf, collapse, is, lineage } from './dom.js';
import { isRendered, overlaps, sightWithin } from './visibility.js';

const LISTS = '[role=combobox],[role=listbox]:not(select),[aria-haspopup]';
const CALLED_A_LIST = /select|chosen|dropdown/i;
const SMALLEST_LIST_PX = 16;
/** How far from its drawing a list may open. */
const GAP_PX = 24;
const LAST_LAYERS = 12;

/** @type {Map<HTMLSelectElement, Element | undefined>} */
const drawings = callCache();

/** @param {Element} element @returns {HTMLSelectElement | undefined} The hidden select that it stands for. */
export function selectDrawnBy(element) {
  const { previousElementSibling: before, nextElementSibling: after, firstElementChild: inside } = element;
  for (const near of [before, after, inside]) {
    if (near instanceof HTMLSelectElement && drawingOf(near) === element) return near;
  }
  return undefined;
}

/** @param {HTMLSelectElement} select @returns {Element | undefined} */
export function drawingOf(select) {
  if (!drawings.has(select)) drawings.set(select, isOutOfSight(select) ? findDrawing(select) : undefined);
  return drawings.get(select);
}

/** @param {HTMLSelectElement} select @returns {boolean} Whether no pointer could reach it. */
function isOutOfSight(select) {
  return !isRendered(select) || select.offsetWidth < 3;
}

/** @param {HTMLSelectElement} select @returns {Element | undefined} */
function findDrawing(select) {
  const parent = select.previousElementSibling ? null : select.parentElement;
  const wrapper = parent && is(parent, '[tabindex]') ? parent : null;
  return [wrapper, select.nextElementSibling, select.previousElementSibling]
    .filter((box) => box !== null)
    .find((box) => draws(box, select));
}

/** @param {Element} box @param {HTMLSelectElement} select @returns {boolean} */
function draws(box, select) {
  if (!is(box, ':is(div,span):not([role])') || !isRendered(box) || box.querySelector(LISTS)) return false;
  const { height } = box.getBoundingClientRect();
  if (height === 0 || height > TALLEST_FIELD_PX) return false;
  // A text beside a hidden select is often a value that cannot be changed now.
  const isWorked = is(box, '[tabindex],:has(input,a)') || getComputedStyle(box).cursor === 'pointer';
  const chosen = collapse(select.selectedOptions[0]?.label);
  const showsChoice = chosen !== '' && collapse(/** @type {HTMLElement} */ (box).innerText).startsWith(chosen);
  const isCalledList = CALLED_A_LIST.test(box.getAttribute('class') ?? '');
  return isWorked && (isCalledList || (showsChoice && !box.querySelector('a[href],button')));
}

/**
 * @param {Element} drawing
 * @param {HTMLSelectElement} select
 * @returns {Element[]} The entries of the list that it has opened, without its headings and what cannot be chosen.
 */
export function drawnOptions(drawing, select) {
  const { left, top, right, bottom } = drawing.getBoundingClientRect();
  const around = { left, right, top: top - GAP_PX, bottom: bottom + GAP_PX };
  const isOpenList = (/** @type {Element} */ box) => {
    if (!/absolute|fixed/.test(getComputedStyle(box).position) || !isShown(box)) return false;
    const own = box.getBoundingClientRect();
    const hangsOut = own.bottom > bottom + SMALLEST_LIST_PX !== own.top < top - SMALLEST_LIST_PX;
    return hangsOut && overlaps(own, around) && collapse(box.textContent) !== '';
  };
  const beside = childrenOf(drawing.parentElement).filter((box) => box !== drawing).slice(0, LAST_LAYERS);
  const layers = childrenOf(document.body).slice(-LAST_LAYERS).reverse();
  const outer = lineage(drawing);
  const list = [...drawing.querySelectorAll('div,ul,span'), ...beside, ...layers].find(
    (box) => !outer.includes(box) && isOpenList(box),
  );
  const labelsOf = (/** @type {string} */ selector) =>
    [...select.querySelectorAll(selector)].map((part) => collapse(Reflect.get(part, 'label')));
  const [barred, offered] = [labelsOf('optgroup,option:disabled'), labelsOf('option:enabled')];
  return (list ? entriesIn(list) : []).filter((entry) => {
    const words = collapse(entry.textContent);
    return offered.includes(words) || !barred.includes(words);
  });
}

/** @param {Element} box @returns {boolean} */
function isShown(box) {
  const { veiled, reach } = sightWithin(box);
  return isRendered(box) && !veiled && overlaps(box.getBoundingClientRect(), reach);
}

/** @param {Element} box @returns {Element[]} The smallest blocks in it that show words. */
function entriesIn(box) {
  const parts = childrenOf(box).filter((part) => collapse(part.textContent) !== '' && isRendered(part));
  const hasBlocks = parts.some((part) => !getComputedStyle(part).display.startsWith('inline'));
  return hasBlocks ? parts.flatMap(entriesIn) : [box];
}
