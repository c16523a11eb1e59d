// Describes an element to the gate, which judges a gesture before it is made.

import { checkedState } from './checked.js';
import { controlFacts, labelledBox } from './control.js';
import { collapse, flatText, focusedElement, is, isElement, isFrame, scopeOf } from './dom.js';
import { formOf, SUBMITTERS } from './forms.js';
import { identityOf } from './items.js';
import { designation } from './lines.js';
import { ids, marks, Refusal } from './registry.js';
import { isReworded } from './renaming.js';
import { isChoice, isDisabled, takesText, TOGGLE_ROLES, VALUE_FORMATS } from './roles.js';
import { collectSecrets, secrecyOf, withoutPresentedSecrets } from './secrecy.js';
import { notePointed } from './subject.js';

/** @typedef {{mark?: number, identity?: number}} Aim Without a mark: the element that has the focus. */

export const DIALOGS = 'dialog,[role=dialog],[role=alertdialog],[aria-modal=true],.modal';
export const HEADINGS = 'h1,h2,h3,h4,h5,h6,legend,[role=heading]';

/** @param {Aim} aim @returns {Element} The element, if it is still what the model saw. */
export function resolve({ mark, identity }) {
  const element = mark ? marks.find(mark) : (focusedElement() ?? document.documentElement);
  if (!element || !isElement(element)) throw new Refusal('element_stale', 'The element is no longer in the page');
  if (identity && currentIdentity(element) !== identity) throw hasChanged();
  return element;
}

/** @returns {Refusal} */
function hasChanged() {
  return new Refusal('element_stale', 'The element, or the row it belongs to, has changed');
}

/** @param {Element} element @returns {number} */
export function currentIdentity(element) {
  const { role, name } = designation(element);
  return identityOf(element, role, name);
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
  const element = resolve({ mark: request.mark });
  const { role, name } = designation(element);
  const identity = identityOf(element, role, name);
  if (request.identity && request.identity !== identity && !isReworded(element, request.identity, identity))
    throw hasChanged();
  const form = formOf(element);
  const implicit = request.enter === true && form !== null && is(element, 'input,select') && role !== 'button';
  const pressed = implicit
    ? ([...scopeOf(element).querySelectorAll(SUBMITTERS)].find((button) => formOf(button) === form) ?? element)
    : element;
  if (request.mark) notePointed(element);
  const whole = labelledBox(element);
  const submits = implicit || (form !== null && is(element, SUBMITTERS));
  return {
    id: ids.of(element),
    role,
    name,
    identity,
    is_page: element === document.body || element === document.documentElement,
    is_frame: isFrame(element),
    takes_text: takesText(element),
    multiline: takesText(element) && element.localName !== 'input',
    is_toggle: TOGGLE_ROLES.has(role),
    checked: checkedState(element),
    is_disabled: isDisabled(element),
    is_native_option: element instanceof HTMLOptionElement,
    is_native_select: element instanceof HTMLSelectElement,
    is_choice: isChoice(element),
    is_file_input: is(element, 'input[type=file]'),
    arrows_change:
      is(element, '[type=radio],[aria-autocomplete]') ||
      ['radio', 'slider', 'spinbutton', 'combobox', 'listbox', 'option'].includes(role) ||
      (element instanceof HTMLInputElement && element.type in VALUE_FORMATS),
    secrecy: secrecyOf(element),
    control: controlFacts(element, pressed, submits),
    whole: whole && controlFacts(whole, whole, false),
    secrets: collectSecrets(),
  };
}

/** @param {Element} element @returns {boolean} Whether laying out its text is quick. */
export function isSmall(element) {
  return element.getElementsByTagName('*').length < 1000;
}
