// Shapes that are worked apart from their words: those of a drawing under a label, and the areas of an image map.

import { childrenOf, collapse, lineage, scopeOf } from './dom.js';
import { isRendered } from './visibility.js';

const MOST_PARTS = 30;
const FARTHEST_GROUP = 3;

/** @param {Element} shape @param {Element} label @returns {boolean} Whether a click on the label goes to the shape. */
function liesUnder(shape, label) {
  const [box, words] = [shape.getBoundingClientRect(), label.getBoundingClientRect()];
  const [x, y] = [words.left + words.width / 2, words.top + words.height / 2];
  return (
    x > box.left && x < box.right && y > box.top && y < box.bottom &&
    getComputedStyle(label).pointerEvents === 'none' && getComputedStyle(shape).pointerEvents !== 'none' &&
    isRendered(label) && isRendered(shape)
  );
}

/** @param {Element | null} box @returns {boolean} Whether it holds the parts of one node of a diagram. */
function isSmallGroup(box) {
  return box?.localName === 'g' && box.childElementCount <= MOST_PARTS;
}

/** @param {Element} shape @returns {Element[]} The texts of its group that are written on it. */
export function labelsOn(shape) {
  const group = shape instanceof SVGGeometryElement ? shape.parentElement : null;
  if (!group || !isSmallGroup(group)) return [];
  return [...group.querySelectorAll('text')].filter((text) => collapse(text.textContent) && liesUnder(shape, text));
}

/** @param {Element} words @returns {Element | undefined} The topmost shape that they are written on. */
export function shapeUnder(words) {
  const label = words.closest('svg text');
  if (!label) return undefined;
  return lineage(label)
    .slice(1, 1 + FARTHEST_GROUP)
    .filter(isSmallGroup)
    .map((group) => childrenOf(group).findLast((part) => part instanceof SVGGeometryElement && liesUnder(part, label)))
    .find((shape) => shape !== undefined);
}

/** @param {Element} picture @returns {HTMLAreaElement[]} */
export function areasOf(picture) {
  const name = picture instanceof HTMLImageElement && picture.useMap.slice(1);
  const map = name && scopeOf(picture).querySelector(`map:is([name="${CSS.escape(name)}"],#${CSS.escape(name)})`);
  return map ? [...map.querySelectorAll('area')].filter((area) => area.matches('[href],[onclick]')) : [];
}

/** @param {Element} area @returns {Element | undefined} */
export function pictureOf(area) {
  if (!(area instanceof HTMLAreaElement)) return undefined;
  return [...scopeOf(area).querySelectorAll('img[usemap]')].find((each) => areasOf(each).includes(area));
}

/** @param {Element} area @returns {DOMRect[]} The box around it in the viewport, if it is an area of a picture. */
export function boxesOfArea(area) {
  const picture = pictureOf(area)?.getBoundingClientRect();
  if (!picture) return [];
  const numbers = (area.getAttribute('coords')?.match(/-?[\d.]+/g) ?? []).map(Number);
  if (numbers.length < 3) return [picture];
  const [x, y, radius] = numbers;
  const corners = numbers.length === 3 ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const [across, down] = [0, 1].map((axis) => corners.filter((_, at) => at % 2 === axis));
  const [left, top] = [Math.min(...across), Math.min(...down)];
  return [new DOMRect(picture.left + left, picture.top + top, Math.max(...across) - left, Math.max(...down) - top)];
}
