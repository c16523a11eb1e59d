// Describes an element to the gate, which judges a gesture before it is made.

import {
  childrenOf, collapse, flatAll, flatClosest, flatText, focusedElement, holds, is, isElement, isFrame, lineage,
  scopeOf,
} from './dom.js';
import { identityOf, itemText } from './items.js';
import { designation, LONGEST_CLICKABLE_NAME } from './lines.js';
import { nameOf } from './names.js';
import { ids, marks, Refusal } from './registry.js';
import { CONTROL_ROLES, isDisabled, roleOf, takesText, TOGGLE_ROLES, VALUE_FORMATS } from './roles.js';
import { collectSecrets, FIELDS, secrecyOf, shownValue, withoutPresentedSecrets } from './secrecy.js';
import { isRendered } from './visibility.js';
import { LONG_LIST } from './walk.js';

/** @typedef {{mark?: number, identity?: number}} Aim Without a mark: the element that has the focus. */

const NEARBY_CHARS = 1500;
const NARROWEST_ROW_PX = 400;
const ICONS = 'i,[class*=icon i],[class*=symbols],[aria-hidden=true]';
export const DIALOGS = 'dialog,[role=dialog],[role=alertdialog],[aria-modal=true],.modal';
export const HEADINGS = 'h1,h2,h3,h4,h5,h6,legend,[role=heading]';
const SUBMITTERS = 'button:not([type=button],[type=reset]),input[type=submit],input[type=image]';

/** @param {Aim} aim @returns {Element} The element, if it is still what the model saw. */
export function resolve({ mark, identity }) {
  const element = mark ? marks.find(mark) : (focusedElement() ?? document.documentElement);
  if (!element || !isElement(element)) throw new Refusal('element_stale', 'The element is no longer in the page');
  if (identity && currentIdentity(element) !== identity)
    throw new Refusal('element_stale', 'The element, or the row it belongs to, has changed');
  return element;
}

/** @param {Element} element @returns {number} */
export function currentIdentity(element) {
  const { role, name } = designation(element);
  return identityOf(element, role, name);
}

/** @param {Element} element @returns {HTMLFormElement | null} */
function formOf(element) {
  return 'form' in element && element.form instanceof HTMLFormElement
    ? element.form
    : (/** @type {HTMLFormElement | undefined} */ (flatClosest(element, 'form')) ?? null);
}

/** @param {HTMLFormElement} form @returns {Element[]} Read past any field that is named "elements". */
function fieldsOf(form) {
  return [...Reflect.get(HTMLFormElement.prototype, 'elements', form)];
}

/**
 * @param {HTMLFormElement | null} form
 * @param {Element} group
 * @param {string} selector
 * @returns {Element[]} The form's own, and those that the group shows.
 */
function fieldsAround(form, group, selector) {
  return [...new Set([...(form ? fieldsOf(form) : []), ...flatAll(group, selector)])];
}

/**
 * @param {Element | null | undefined} element
 * @param {number} most
 * @returns {string} Whole words only, so that no secret is cut in two.
 */
export function visibleText(element, most) {
  const text = element ? collapse(flatText(element)) : '';
  const kept = text.length > most ? text.slice(0, most).replace(/[\d -]*\S*$/, '') : text;
  return element && kept ? withoutPresentedSecrets(element, kept) : '';
}

/** @param {Aim & {enter?: boolean}} request With `enter`, a field stands for the button that Enter would press. */
export function describe(request) {
  const element = resolve(request);
  const { role, name } = designation(element);
  const form = formOf(element);
  const implicit = request.enter === true && form !== null && is(element, 'input,select') && role !== 'button';
  const pressed = implicit
    ? ([...scopeOf(element).querySelectorAll(SUBMITTERS)].find((button) => formOf(button) === form) ?? element)
    : element;
  const submits = implicit || (form !== null && is(element, SUBMITTERS));
  return {
    id: ids.of(element),
    role,
    name,
    identity: identityOf(element, role, name),
    is_page: element === document.body || element === document.documentElement,
    is_frame: isFrame(element),
    takes_text: takesText(element),
    multiline: takesText(element) && element.localName !== 'input',
    is_toggle: TOGGLE_ROLES.has(role),
    is_disabled: isDisabled(element),
    is_native_option: element instanceof HTMLOptionElement,
    is_native_select: element instanceof HTMLSelectElement,
    is_file_input: is(element, 'input[type=file]'),
    arrows_change:
      is(element, '[type=radio],[aria-autocomplete]') ||
      ['radio', 'slider', 'spinbutton', 'combobox', 'listbox', 'option'].includes(role) ||
      (element instanceof HTMLInputElement && element.type in VALUE_FORMATS),
    secrecy: secrecyOf(element),
    control: controlFacts(pressed, form, submits),
    secrets: collectSecrets(),
  };
}

/** @param {Element} element @param {HTMLFormElement | null} form @param {boolean} submits */
function controlFacts(element, form, submits) {
  const { role, name } = designation(element);
  const dialog = flatClosest(element, DIALOGS);
  const group = form ?? dialog ?? nearestGroup(element);
  const kinds = fieldsAround(form, group, 'input,select').slice(0, LONG_LIST).map(secrecyOf);
  const action = element.getAttribute('formaction') ?? form?.getAttribute('action') ?? '';
  const link = flatClosest(element, 'a[href]');
  return {
    role,
    name,
    text: is(element, FIELDS) ? '' : visibleText(element, LONGEST_CLICKABLE_NAME),
    hints: hintsOf(element),
    lead: CONTROL_ROLES.has(role) ? '' : leadOf(element),
    href: link instanceof HTMLAnchorElement ? link.href : '',
    submits,
    form_action: form ? (URL.parse(action, action ? document.baseURI : location.href)?.href ?? '') : '',
    form_method: form
      ? (element.getAttribute('formmethod') ?? form.getAttribute('method') ?? 'get').toUpperCase()
      : '',
    form_fields: form ? formFields(form, element) : {},
    has_card_field: kinds.includes('card'),
    has_new_password: kinds.includes('new_password'),
    heading: visibleText(headingAbove(element), LONGEST_CLICKABLE_NAME),
    dialog: visibleText(dialog, NEARBY_CHARS),
    nearby: nearbyText(form && itemText(form) === '' ? nearestGroup(form) : group, element),
  };
}

/**
 * @param {Element} group
 * @param {Element} element
 * @returns {string} Without the other buttons, which offer other acts.
 */
function nearbyText(group, element) {
  if (!isSmall(group)) return '';
  const others = [...group.querySelectorAll('button')].filter(
    (button) => button !== element && button.checkVisibility(),
  );
  return others.reduce(
    (text, button) => text.replace(collapse(button.innerText), ''),
    visibleText(group, NEARBY_CHARS),
  );
}

/**
 * @param {Element} element
 * @returns {string} The first part of a wide row among others, such as a message's sender; else ''.
 */
function leadOf(element) {
  const hasTwin = [element.previousElementSibling, element.nextElementSibling].some(
    (other) =>
      other?.localName === element.localName &&
      other.childElementCount > 1 &&
      getComputedStyle(other).cursor === getComputedStyle(element).cursor,
  );
  if (!hasTwin || element.getBoundingClientRect().width < NARROWEST_ROW_PX) return '';
  const parts = childrenOf(element)
    .filter((part) => !is(part, ICONS) && !part.querySelector(ICONS))
    .map((part) => visibleText(part, LONGEST_CLICKABLE_NAME));
  const worded = parts.filter((text) => /\p{L}{2}/u.test(text));
  return worded.length > 1 && collapse(element.textContent).startsWith(worded[0]) ? worded[0] : '';
}

/** @param {Element} element @returns {boolean} Whether laying out its text is quick. */
export function isSmall(element) {
  return element.getElementsByTagName('*').length < 1000;
}

/** @param {Element} element @returns {Element} The nearest ancestor that holds more than buttons. */
function nearestGroup(element) {
  const own = collapse(flatText(element));
  return (
    lineage(element)
      .slice(1)
      .find(
        (ancestor) => !['', own].includes(collapse(itemText(ancestor))) || flatAll(ancestor, 'input').length > 0,
      ) ?? element
  );
}

/**
 * @param {Element} element
 * @returns {Element | undefined} The last heading before it, unless that belongs to another item or dialog.
 */
function headingAbove(element) {
  const boxes = lineage(element);
  for (const ancestor of boxes.slice(1)) {
    const place = boxes.find((box) => scopeOf(box) === scopeOf(ancestor)) ?? element;
    const heading = [...ancestor.querySelectorAll(HEADINGS)].findLast(
      (candidate) =>
        candidate.compareDocumentPosition(place) & Node.DOCUMENT_POSITION_FOLLOWING &&
        isRendered(candidate) &&
        holds(
          candidate.closest(`${DIALOGS},fieldset,form,section,li,article,nav,aside`) ?? ancestor.getRootNode(),
          place,
        ),
    );
    if (heading || is(ancestor, DIALOGS)) return heading;
  }
  return undefined;
}

/** @param {Element} element @returns {string[]} What the markup calls the control and its icon. */
function hintsOf(element) {
  const icons = [...element.querySelectorAll('i,svg,use,img,span[class]')].slice(0, 6);
  return [element, ...icons].flatMap((part) =>
    [...part.attributes]
      .filter(
        ({ name }) =>
          /^(id|class|name|title|alt|data-.*)$/.test(name) ||
          (name === 'value' && !takesText(part)) ||
          (part !== element && /^(src|(xlink:)?href)$/.test(name)),
      )
      .map(({ value }) => value)
      .filter((value) => value !== '' && value.length < 200),
  );
}

/** @param {HTMLFormElement} form @param {Element} submitter @returns {Record<string, string>} */
function formFields(form, submitter) {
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

/**
 * @param {{id: number}} request
 * @returns {{around: string[], entered: string[]}} Text around an element, nearest first, and its form's entries.
 */
export function stakes({ id }) {
  const element = ids.find(id);
  if (!element || !isElement(element)) throw new Refusal('element_stale', 'The element is no longer in the page');
  const form = formOf(element);
  const entered = fieldsAround(form, form ?? nearestGroup(element), FIELDS)
    .filter((field) => takesText(field) || is(field, 'select,:checked'))
    .map((field) => `${nameOf(field, roleOf(field)) || field.getAttribute('name')}: ${shownValue(field)}`);
  return {
    around: lineage(element)
      .filter((box) => isSmall(box) && !is(box, FIELDS))
      .map((box) => visibleText(box, 20 * NEARBY_CHARS)),
    entered,
  };
}
