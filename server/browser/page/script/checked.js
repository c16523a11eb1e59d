// Tells whether a control is on, so that a click can set it instead of toggling it.

import { isElement } from './dom.js';
import { marks } from './registry.js';
import { roleOf, statesOf, TOGGLE_ROLES } from './roles.js';
import { isRendered } from './visibility.js';

/** @param {Element} element @returns {string} 'on', 'off' or 'mixed'; empty for an element that has no such state. */
export function checkedState(element) {
  const control = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
  const role = roleOf(control);
  const hasState = TOGGLE_ROLES.has(role) || control.matches('option,[aria-pressed],[aria-selected]');
  if (!hasState) return '';
  const states = statesOf(control, role);
  if (states.includes('mixed')) return 'mixed';
  return ['checked', 'pressed', 'selected'].some((state) => states.includes(state)) ? 'on' : 'off';
}

/** @param {{mark: number}} request @returns {string} Empty too if the page has replaced the element. */
export function checkedNow({ mark }) {
  const element = marks.find(mark);
  if (!element || !isElement(element)) return '';
  // In a list that has closed, "selected" often meant no more than "highlighted".
  return roleOf(element) === 'option' && !isRendered(element) ? '' : checkedState(element);
}
