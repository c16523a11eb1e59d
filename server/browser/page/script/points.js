// Finds what lies at a point that the model gives in pixels, so that this is judged and not the box around it.

import { obscuredBy, pointAt, reaches } from './aim.js';
import { isClickable } from './clickable.js';
import { currentIdentity, resolve } from './describe.js';
import { collapse, elementAt, holds, isFrame, lineage } from './dom.js';
import { LONGEST_CLICKABLE_NAME } from './lines.js';
import { marks, Refusal } from './registry.js';
import { CONTROL_ROLES, roleOf } from './roles.js';
import { isScrollPane } from './visibility.js';
/** @import { Aim } from './describe.js' */

/** @typedef {{x: number, y: number}} Offset CSS pixels, to the right and down. */
/** @typedef {Aim & {at?: Offset}} PointAim `at` counts from the element's top left. */

/** @param {Element} element @param {Offset} at @returns {Offset} The point in the viewport. */
function placeOf(element, at) {
  const { left, top } = element.getBoundingClientRect();
  return { x: left + at.x, y: top + at.y };
}

/**
 * Scrolls only if it must.
 * @param {Element} element
 * @param {Offset} at
 * @param {(hit: Element) => boolean} accepts
 */
function showPoint(element, at, accepts) {
  const look = () => {
    const point = placeOf(element, at);
    const hit = elementAt(point.x, point.y);
    return { ...point, hit, isShown: hit !== null && accepts(hit) };
  };
  const scrolled = !look().isShown;
  if (scrolled) centrePoint(element, at);
  const { x, y, hit, isShown } = look();
  if (!hit || !isShown) throw obscuredBy(hit);
  return { x, y, hit, scrolled };
}

/** @param {Element} element @param {Offset} at The element may be larger than the panes that hold it. */
export function centrePoint(element, at) {
  for (const pane of lineage(element).filter((box) => box !== element && isScrollPane(box, getComputedStyle(box)))) {
    const [{ x, y }, box] = [placeOf(element, at), pane.getBoundingClientRect()];
    pane.scrollBy({ left: x - box.left - box.width / 2, top: y - box.top - box.height / 2, behavior: 'instant' });
  }
  const { x, y } = placeOf(element, at);
  scrollBy({ left: x - innerWidth / 2, top: y - innerHeight / 2, behavior: 'instant' });
}

/** @param {Element} element @param {Offset} [at] @returns Where a pointer reaches it: at that point, if given. */
export function pointOn(element, at) {
  if (!at) return pointAt(element);
  const { x, y, scrolled } = showPoint(element, at, (hit) => reaches(hit, element));
  return { x, y, scrolled };
}

/** @param {Element} hit @param {Element} outer @returns {Element} The nearest control in it, else words. */
function thingAt(hit, outer) {
  const boxes = lineage(hit);
  const inner = boxes.slice(0, boxes.indexOf(outer));
  if (isFrame(hit)) throw new Refusal('unsupported_element', 'A frame lies at that point');
  const control = inner.find((box) => CONTROL_ROLES.has(roleOf(box)) || marks.numbers.has(box) || isClickable(box));
  const label = inner.find((box) => box instanceof HTMLLabelElement);
  if (control || label?.control) return control ?? label?.control ?? outer;
  if (CONTROL_ROLES.has(roleOf(outer))) return outer;
  const worded = inner.find((box) => collapse(box.textContent) !== '');
  if (worded && collapse(worded.textContent).length <= LONGEST_CLICKABLE_NAME) return worded;
  return outer === document.documentElement ? hit : outer;
}

/** @param {Element} thing @param {Offset} point In the viewport. */
function aimAt(thing, point) {
  const corner = placeOf(thing, { x: 0, y: 0 });
  const at = { x: point.x - corner.x, y: point.y - corner.y };
  return { mark: marks.of(thing), identity: currentIdentity(thing), at, next_mark: marks.next };
}

/** @param {Aim & {at: Offset, next_mark: number}} request @returns What lies at a point of the element. */
export function findAtPoint(request) {
  const element = resolve(request);
  const { width, height } = element.getBoundingClientRect();
  if (request.at.x >= width || request.at.y >= height) {
    throw new Refusal('unsupported_element', 'The point is outside the element, whose size is in page_content.size', {
      size: { width: Math.floor(width), height: Math.floor(height) },
    });
  }
  marks.next = request.next_mark;
  const point = showPoint(element, request.at, (hit) => holds(element, hit) || reaches(hit, element));
  const thing = holds(element, point.hit) ? thingAt(point.hit, element) : element;
  return { ...aimAt(thing, point), presses_outer: thing !== element && reaches(point.hit, element) };
}

/** @param {PointAim & {by: Offset, next_mark: number}} request @returns What lies that far from the element's point. */
export function findAtDistance(request) {
  const from = pointOn(resolve(request), request.at);
  const to = { x: from.x + request.by.x, y: from.y + request.by.y };
  const hit = elementAt(to.x, to.y);
  if (!hit) throw new Refusal('element_obscured', 'The drag would end outside the view, so it needs shorter steps');
  marks.next = request.next_mark;
  return aimAt(thingAt(hit, document.documentElement), to);
}
