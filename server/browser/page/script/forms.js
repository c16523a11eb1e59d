// Forms, and the fields that they would send.

import { flatAll, flatClosest, is } from './dom.js';
import { takesText } from './roles.js';
import { secrecyOf } from './secrecy.js';
import { LONG_LIST } from './walk.js';

export const SUBMITTERS = 'button:not([type=button],[type=reset]),input[type=submit],input[type=image]';

/** @param {Element} element @returns {HTMLFormElement | null} */
export function formOf(element) {
  return 'form' in element && element.form instanceof HTMLFormElement
    ? element.form
    : (/** @type {HTMLFormElement | undefined} */ (flatClosest(element, 'form')) ?? null);
}

/** @param {HTMLFormElement} form @returns {Element[]} Read past any field that is named "elements". */
export function fieldsOf(form) {
  return [...Reflect.get(HTMLFormElement.prototype, 'elements', form)];
}

/**
 * @param {HTMLFormElement | null} form
 * @param {Element} group
 * @param {string} selector
 * @returns {Element[]} The form's own, and those that the group shows.
 */
export function fieldsAround(form, group, selector) {
  return [...new Set([...(form ? fieldsOf(form) : []), ...flatAll(group, selector)])];
}

/** @param {HTMLFormElement} form @param {Element} submitter @returns {Record<string, string>} */
export function formFields(form, submitter) {
  const sent = fieldsOf(form)
    .slice(0, 5 * LONG_LIST)
    .filter(
      (field) =>
        field.getAttribute('name') &&
        !is(field, ':disabled') &&
        (field === submitter ||
          !is(field, `${SUBMITTERS},[type=button],:is([type=checkbox],[type=radio]):not(:checked)`)),
    );
  return Object.fromEntries(
    sent.map((field) => {
      const isChoice =
        (field === submitter || is(field, '[type=hidden],select')) && !takesText(field) && !secrecyOf(field);
      return [field.getAttribute('name'), isChoice && 'value' in field ? String(field.value) : ''];
    }),
  );
}
