// Finds a point at which a pointer reaches an element and nothing else.

import { DIALOGS, isSmall, visibleText } from './describe.js';
import { childrenOf, collapse, elementAt, holds, is, isElement, isFrame, lineage } from './dom.js';
import { designation, LONGEST_CLICKABLE_NAME } from './lines.js';
import { labelsOf } from './names.js';
import { centrePoint } from './points.js';
import { ids, marks, Refusal } from './registry.js';
import { codeEditorOf, CONTROL_ROLES, roleOf, takesText } from './roles.js';
import { FIELDS } from './secrecy.js';
import { boxesOfArea, pictureOf } from './shapes.js';
import { intersection, isRendered, overlaps, viewportBox } from './visibility.js';

export const TALLEST_FIELD_PX = 120;
const SPOTS = [
  [0.5, 0.5],
  [0.2, 0.5],
  [0.8, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.04, 0.15],
  [0.96, 0.85],
];

/**
 * @param {Element} hit
 * @param {Element} element
 * @returns {boolean} Whether a click on `hit` is a click on the element.
 */
export function reaches(hit, element) {
  const editor = codeEditorOf(element);
  for (const ancestor of lineage(hit)) {
    if (
      ancestor === element ||
      ancestor === editor ||
      (ancestor instanceof HTMLLabelElement && ancestor.control === element)
    )
      return true;
    const hasOwnClick = marks.numbers.has(ancestor) && !CONTROL_ROLES.has(roleOf(element));
    if (hasOwnClick || CONTROL_ROLES.has(roleOf(ancestor)) || isFrame(ancestor)) return isSameLink(ancestor, element);
  }
  return isDecoration(hit, element);
}

/**
 * @param {Element} inner
 * @param {Element} element
 * @returns {boolean} Whether `inner` is all that a wrapper such as a menu item holds.
 */
function isSameLink(inner, element) {
  return (
    holds(element, inner) &&
    !isFrame(inner) &&
    collapse(inner.textContent) !== '' &&
    collapse(inner.textContent) === designation(element).name
  );
}

/**
 * @param {Element} hit
 * @param {Element} field
 * @returns {boolean} Whether it is a floating label or placeholder over a field, or the drawing of a switch.
 */
function isDecoration(hit, field) {
  const wrapper = takesText(field) || is(field, 'select') ? field.parentElement?.parentElement : drawingOf(field);
  return (
    wrapper instanceof Element &&
    holds(wrapper, hit) &&
    wrapper.getBoundingClientRect().height < TALLEST_FIELD_PX &&
    getComputedStyle(hit).position !== 'fixed' &&
    hit.closest(DIALOGS) === field.closest(DIALOGS)
  );
}

/** @param {Element} element @returns {Element | undefined} The wordless box that stands for a checkbox of no size. */
function drawingOf(element) {
  const box = element.parentElement;
  const standsIn =
    box &&
    is(element, '[type=checkbox]') &&
    element.clientWidth < 2 &&
    box.childElementCount === 2 &&
    collapse(box.textContent) === '';
  return standsIn ? box : undefined;
}

/** @param {Element} element @returns {{x: number, y: number} | Element | null} A point, or else what is in the way. */
function findPoint(element) {
  let cover = null;
  const boxes = [
    codeEditorOf(element) ?? drawingOf(element) ?? element,
    ...labelsOf(element),
    ...childrenOf(element).slice(0, 3),
  ].flatMap((part) => [...part.getClientRects()]);
  for (const whole of [...boxes, ...boxesOfArea(element)]) {
    if (!overlaps(whole, viewportBox())) continue;
    const box = intersection(whole, viewportBox());
    for (const [across, down] of SPOTS) {
      const x = box.left + (box.right - box.left) * across;
      const y = box.top + (box.bottom - box.top) * down;
      const hit = elementAt(x, y);
      if (hit && reaches(hit, element)) return { x, y };
      cover ??= hit;
    }
  }
  return cover;
}

/** @param {Element | null} cover @returns {Refusal} */
export function obscuredBy(cover) {
  if (!cover) return new Refusal('element_obscured', 'The element is not visible');
  const fixed = lineage(cover).find((box) => is(box, DIALOGS) || getComputedStyle(box).position === 'fixed') ?? cover;
  const isBackdrop = collapse(fixed.textContent) === '' && getComputedStyle(fixed).position === 'fixed';
  const opened = isBackdrop
    ? [...(fixed.parentElement?.querySelectorAll(`${DIALOGS},[role=menu],[role=listbox]`) ?? [])].findLast(isRendered)
    : undefined;
  const layer = opened ?? fixed;
  const { role, name } = designation(layer);
  const words = name || (isSmall(layer) && !is(layer, FIELDS) ? visibleText(layer, LONGEST_CLICKABLE_NAME) : '');
  return new Refusal('element_obscured', 'What page_content.covered_by names covers the element', {
    covered_by: { role, name: words },
  });
}

/** @param {Element} element @returns {{x: number, y: number, scrolled: boolean}} Scrolls only if it must. */
export function pointAt(element) {
  let point = findPoint(element);
  const scrolled = point === null || point instanceof Element;
  if (scrolled) {
    const parts = [pictureOf(element) ?? element, ...labelsOf(element)];
    const shown = parts.find((part) => part.checkVisibility()) ?? element;
    shown.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
    point = findPoint(element);
  }
  if (point instanceof Element && holds(point, element) && getComputedStyle(element).pointerEvents === 'none')
    throw new Refusal('element_obscured', 'The element takes no pointer, as if it were disabled');
  if (point === null || point instanceof Element) throw obscuredBy(point);
  return { ...point, scrolled };
}

/**
 * @param {Element} frame
 * @returns {{x: number, y: number, scale: number}} Where the frame's viewport lies in this one.
 */
export function framePlacement(frame) {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const scale = frame instanceof HTMLElement && frame.offsetWidth > 0 ? box.width / frame.offsetWidth : 1;
  return {
    x: box.left + (frame.clientLeft + parseFloat(style.paddingLeft)) * scale,
    y: box.top + (frame.clientTop + parseFloat(style.paddingTop)) * scale,
    scale,
  };
}

/**
 * @param {{id: number, x: number, y: number}} request A point inside a frame.
 * @returns The same point in this document.
 */
export function throughFrame({ id, x, y }) {
  const frame = ids.find(id);
  if (!frame || !isElement(frame)) throw new Refusal('element_stale', 'The frame is no longer in the page');
  const place = () => {
    const at = framePlacement(frame);
    return { x: at.x + x * at.scale, y: at.y + y * at.scale };
  };
  let point = place();
  const scrolled = elementAt(point.x, point.y) !== frame;
  if (scrolled) {
    frame.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
    const [centred, box] = [place(), frame.getBoundingClientRect()];
    const inFrame = { x: centred.x - box.left, y: centred.y - box.top };
    if (elementAt(centred.x, centred.y) !== frame) centrePoint(frame, inFrame);
    point = place();
  }
  const hit = elementAt(point.x, point.y);
  if (hit !== frame) throw obscuredBy(hit);
  return { ...point, scrolled };
}
