// Changes fields. Each change is made in one task, so the page cannot move the focus between the check and the text.

import { pointAt } from './aim.js';
import { currentIdentity, resolve } from './describe.js';
import { collapse, flatAll, focusedElement, is, isElement, referenced, scopeOf } from './dom.js';
import { designation } from './lines.js';
import { marks, Refusal } from './registry.js';
import { codeEditorOf, isDisabled, VALUE_FORMATS } from './roles.js';
import { rawValue, secrecyOf } from './secrecy.js';
import { noteOnlyEdited, watchChanges } from './settle.js';
import { raiseShield, takeFocus } from './shield.js';
import { isRendered } from './visibility.js';
/** @import { Aim } from './describe.js' */

/** @param {Element} element @param {...string} types */
function notify(element, ...types) {
  for (const type of types) element.dispatchEvent(new Event(type, { bubbles: true, composed: type === 'input' }));
}

/**
 * @param {Aim & {text: string, secret: boolean}} request
 * @returns {string} 'typed'; or, for an editor that wants its text from the keyboard, 'selected' or only 'focused'.
 */
export function fillField(request) {
  const field = resolve(request);
  if (is(field, '[readonly],[aria-readonly=true]')) throw new Refusal('unsupported_element', 'The field is read-only');
  pointAt(field);
  watchChanges();
  takeFocus(field);
  if ((secrecyOf(field) !== '') !== request.secret)
    throw new Refusal('element_stale', 'The field changed when it took the focus');
  if (codeEditorOf(field)) {
    raiseShield(field, 'key');
    return 'focused';
  }
  if (field instanceof HTMLInputElement && field.type in VALUE_FORMATS) {
    setFormattedValue(field, request.text.trim());
  } else if (field instanceof HTMLInputElement && field.maxLength === 1 && request.secret) {
    typeAcrossBoxes(field, request.text);
  } else if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    if (field.maxLength >= 0 && request.text.length > field.maxLength) {
      throw new Refusal(
        'invalid_arguments',
        request.secret ? 'The field is too short for it' : `The field takes at most ${field.maxLength} characters`,
      );
    }
    if (field.type === 'number' && Number.isNaN(Number(request.text)))
      throw new Refusal('invalid_arguments', 'The field takes a number');
    replaceText(field, request.text);
  } else {
    getSelection()?.selectAllChildren(field);
    raiseShield(field, 'key');
    return 'selected';
  }
  noteOnlyEdited();
  return 'typed';
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field @param {string} text */
function replaceText(field, text) {
  field.select();
  if (focusedElement() !== field) throw new Refusal('element_stale', 'The page moved the focus away');
  document.execCommand(text ? 'insertText' : 'delete', false, text);
  // Suggestion boxes and validators often listen for a key's release.
  field.dispatchEvent(new KeyboardEvent('keyup', { bubbles: true, composed: true, key: 'Unidentified' }));
}

/** @param {HTMLInputElement} first @param {string} code A one-time code with a box for each character. */
function typeAcrossBoxes(first, code) {
  const boxes = [...(first.form ?? scopeOf(first)).querySelectorAll('input')].filter(
    (box) => box.maxLength === 1 && secrecyOf(box),
  );
  const used = boxes.slice(boxes.indexOf(first)).slice(0, code.length);
  if (used.length < code.length) throw new Refusal('invalid_arguments', 'There are too few boxes from this one on');
  used.forEach((box, at) => {
    takeFocus(box);
    replaceText(box, code[at]);
  });
}

/** @param {HTMLInputElement} field @param {string} value */
function setFormattedValue(field, value) {
  const before = field.value;
  field.value = value;
  if (field.value.toLowerCase() !== value.toLowerCase()) {
    field.value = before;
    throw new Refusal('invalid_arguments', `The field takes ${VALUE_FORMATS[field.type]}`);
  }
  notify(field, 'input', 'change');
}

/**
 * @param {{mark: number, text: string}} request
 * @returns {boolean} False if the page threw the text away. It may reformat it.
 */
export function keptText({ mark, text }) {
  const field = marks.find(mark);
  if (!field || !isElement(field) || codeEditorOf(field)) return true;
  /** @param {string} value */
  const essence = (value) => value.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const [kept, wanted] = [essence(rawValue(field)), essence(text)];
  return wanted === '' ? text !== '' || kept === '' : kept.includes(wanted);
}

/**
 * @param {Element} list
 * @returns {Element[]} The options of a select, a listbox, or the list that a combobox has opened.
 */
function optionsOf(list) {
  if (list instanceof HTMLSelectElement) return [...list.options].filter((option) => !option.hidden);
  const selector = '[role=option],[role=menuitem],[role=menuitemradio],[role=treeitem]';
  const owners = [list, ...referenced(list, 'aria-controls'), ...referenced(list, 'aria-owns')];
  const own = owners.flatMap((owner) => {
    // A virtual list keeps a few options for screen readers in a box of no size, and draws its rows beside that.
    const isStandIn =
      owner !== list && owner.clientHeight === 0 && getComputedStyle(owner).overflow === 'hidden' && isRendered(owner);
    return isStandIn
      ? [...(owner.nextElementSibling?.querySelectorAll('[aria-selected],[title]') ?? [])]
      : flatAll(owner, selector);
  });
  const unlinked = own.length === 0 && list.getAttribute('aria-expanded') === 'true';
  return (unlinked ? [...scopeOf(list).querySelectorAll('[role=option]')] : own).filter(isRendered);
}

/**
 * @param {{mark: number, option: string, next_mark: number}} request
 * @returns The option's mark, or none while the list is closed.
 */
export function findOption({ mark, option, next_mark }) {
  marks.next = next_mark;
  const options = optionsOf(resolve({ mark }));
  if (options.length === 0) return { next_mark };
  const names = options.map((each) => designation(each).name);
  const wanted = collapse(option);
  const glossed = options.filter((_, at) => names[at].startsWith(`${wanted} (`));
  const found =
    options[names.indexOf(wanted)] ??
    options[names.findIndex((name) => name.toLowerCase() === wanted.toLowerCase())] ??
    options.find((each) => each instanceof HTMLOptionElement && each.value === option) ??
    (glossed.length === 1 ? glossed[0] : undefined);
  if (!found || isDisabled(found)) {
    throw new Refusal('option_not_found', 'No option that can be chosen has that name', {
      options: names.slice(0, 50),
    });
  }
  return { mark: marks.of(found), identity: currentIdentity(found), next_mark: marks.next };
}

/**
 * @param {Aim & {toggle: boolean}} request An option of a native select; `toggle` can take it out of a multiple
 *   choice.
 */
export function chooseOption(request) {
  const option = resolve(request);
  const select = option.closest('select');
  if (!(option instanceof HTMLOptionElement) || !select || isDisabled(select))
    throw new Refusal('unsupported_element', 'The list is disabled');
  const drawnOver = !select.checkVisibility({ opacityProperty: true }) || select.getBoundingClientRect().width < 3;
  if (!drawnOver) pointAt(select);
  watchChanges();
  select.focus();
  option.selected = !(request.toggle && select.multiple && option.selected);
  notify(select, 'input', 'change');
  noteOnlyEdited();
}
