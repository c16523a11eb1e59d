// Whether a control is there for a person, although it may be drawn by something else.

import { TALLEST_FIELD_PX } from './aim.js';
import { flatChildren, is, isElement, lineage } from './dom.js';
import { drawingOf } from './drawn-selects.js';
import { takesText } from './roles.js';
import { rawValue } from './secrecy.js';
import { isRendered, overlaps, sightWithin, textBox } from './visibility.js';
/** @import { Place } from './walk.js' */

/** @param {Element} element @param {DOMRect} box @param {Place} outer @param {Place} place @returns {boolean} */
export function isReachable(element, box, outer, place) {
  const escapes = place.style.position === 'fixed' || place.style.position === 'absolute';
  const reach = escapes ? place.sight.reach : outer.sight.reach;
  if (overlaps(box, reach)) return true;
  return (
    (box.width < 2 || box.height < 2) &&
    place.style.overflow === 'visible' &&
    flatChildren(element).some((child) =>
      overlaps(isElement(child) ? child.getBoundingClientRect() : textBox(child), reach),
    )
  );
}

/**
 * @param {Element} element
 * @param {DOMRect} box
 * @param {Place} outer
 * @returns {boolean} Whether it is a native control made invisible under a drawn one.
 */
export function isStyledOver(element, box, outer) {
  if (
    outer.sight.veiled ||
    !is(element, 'select,[type=checkbox],[type=radio],[type=file],[type=range],input[role=combobox]')
  )
    return false;
  return (
    isRendered(element) &&
    (overlaps(box, outer.sight.reach) || overlaps(outer.parent.getBoundingClientRect(), outer.sight.reach))
  );
}

/**
 * @param {Element} element
 * @param {DOMRect} box
 * @param {Place} place
 * @returns {boolean} Whether it is an empty field, transparent inside its drawn frame.
 */
export function isVeiledUntilUsed(element, box, place) {
  if (
    !place.sight.veiled ||
    !is(element, 'input,textarea') ||
    !takesText(element) ||
    rawValue(element) !== '' ||
    !isRendered(element)
  )
    return false;
  const frame = lineage(element)
    .slice(2, 8)
    .find((ancestor) => !sightWithin(ancestor).veiled);
  const frameBox = frame?.getBoundingClientRect();
  return (
    frameBox !== undefined &&
    frameBox.height < TALLEST_FIELD_PX &&
    overlaps(box, frameBox) &&
    overlaps(box, place.sight.reach) &&
    place.style.pointerEvents !== 'none'
  );
}

/**
 * @param {Element} element
 * @param {string} role
 * @returns {boolean} Whether it is a native field that only mirrors a drawn control, or serves an editor's keyboard.
 */
export function isHiddenTwin(element, role) {
  if (element instanceof HTMLSelectElement) return drawingOf(element) !== undefined;
  const isSetAside = is(element, `:is(input,textarea)[aria-hidden=true]:is([tabindex="-1"],[readonly]),
    input:is([type=checkbox],[type=radio]):is([aria-hidden=true],[tabindex="-1"]:is(:has(+ [role]),[role] + *))`);
  if (!isSetAside) return false;
  const drawn = role === 'checkbox' ? '[role=checkbox],[role=switch]' : `[role=${role}],[role=combobox]`;
  return Boolean(element.parentElement?.querySelector(`:is(${drawn}):not([aria-hidden=true])`));
}
