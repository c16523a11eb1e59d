// Tells whether a field holds a password, a card's data or a one-time code, by its attributes, label and context.

import { after, asWords, says } from './captions.js';
import { HEADINGS } from './describe.js';
import { collapse, is, isElement, lineage, referenced, scopeOf } from './dom.js';
import { FIELDS } from './secrecy.js';

export const NOT_TYPED =
  'input:is([type=hidden],[type=checkbox],[type=radio],[type=submit],[type=button],[type=reset],[type=image],[type=file],[type=range],[type=color])';
/** Fields whose own markup says what they hold, whatever the sentence before them mentions. */
export const ORDINARY_FIELDS = `[type=email],[type=search],[type=url],[type=date],[type=time],[type=datetime-local],[name=email i],[name=phone i],[name=username i],[name=title i],[name=q],
  [autocomplete$=name],[autocomplete$=email],[autocomplete=tel],[autocomplete$=postal-code]`;
const LONGEST_CAPTION = 160;
const MOST_WORDS_OF_A_NAME = 6;
const CODES = 'one_time_code recovery_code';
const CARD_SHAPE = /^([\dx•]{4} ){3}[\dx•]{4}$/i;

/** @param {Element} field @returns {'' | 'password' | 'new_password' | 'card' | 'code'} */
export function fieldSecrecy(field) {
  if (field.matches(NOT_TYPED)) return '';
  const autocomplete = (field.getAttribute('autocomplete') ?? '').toLowerCase();
  const names = fieldNames(field);
  if (/\bcc-(number|csc|exp)/.test(autocomplete) || holdsCardData(field, names)) return 'card';
  if (field.localName === 'select') return '';
  if (autocomplete.includes('one-time-code') || holdsCode(field, names)) return 'code';
  if (!holdsPassword(field, names, autocomplete)) return '';
  const isAutofillDecoy = !field.checkVisibility() || field.closest('[aria-hidden=true]') !== null;
  if (isAutofillDecoy || autocomplete.includes('current-password')) return 'password';
  return autocomplete.includes('new-password') || anySays(names, 'fresh') || followsPassword(field)
    ? 'new_password'
    : 'password';
}

/** @param {string[]} names @param {string} lists @param {string} [unless] @returns {boolean} */
function anySays(names, lists, unless) {
  return names.some((name) => says(name, lists) && !(unless && says(name, unless)));
}

/** @param {Element} field @returns {string[]} What its markup and its label call it. */
export function fieldNames(field) {
  const labels = [...(Reflect.get(field, 'labels') ?? []), ...referenced(field, 'aria-labelledby')].map(captionText);
  const shown = [...labels, field.getAttribute('aria-label') ?? ''].filter((text) => text.trim() !== '');
  const marked = ['name', 'id', 'placeholder', 'title', 'data-testid', 'data-stripe', 'formcontrolname'].map(
    (name) => field.getAttribute(name) ?? '',
  );
  return [...(shown.length > 0 ? shown : [captionBefore(field)]), ...marked]
    .filter((text) => text !== '' && text.length <= LONGEST_CAPTION)
    .map(asWords);
}

/** @param {Node} node @returns {string} Its text without that of the fields inside. */
export function captionText(node) {
  if (!isElement(node)) return node instanceof Text ? node.data : '';
  if (is(node, 'select,textarea,script,style,[hidden]') || node.childElementCount > 20) return '';
  return collapse([...node.childNodes].map(captionText).join(' '));
}

/** @param {Element} element @returns {string} The text just before it, which a person takes for its label. */
export function captionBefore(element) {
  const above = element.localName === 'tr' ? element.previousElementSibling : null;
  if (above?.firstElementChild?.localName === 'td' && above.childElementCount > 1) return ''; // A row of data captions nothing.
  for (const box of lineage(element).slice(0, 4)) {
    for (let before = box.previousSibling, tries = 12; before && tries > 0; before = before.previousSibling, tries--) {
      const isOtherField =
        isElement(before) && (is(before, FIELDS) || before.querySelector(FIELDS)) && !is(before, NOT_TYPED);
      if (isOtherField && !isPartOfSplitField(element)) return '';
      const text = isOtherField ? '' : collapse(captionText(before));
      if (/\p{L}/u.test(text))
        return isElement(before) && is(before, HEADINGS) && text.split(' ').length > 3 ? '' : text;
    }
  }
  return '';
}

/** @param {Element} field @returns {boolean} Whether it is one of the short boxes that share a label. */
function isPartOfSplitField(field) {
  return field.matches('select') || (field instanceof HTMLInputElement && field.maxLength > 0 && field.maxLength <= 4);
}

/** @param {Element} field @returns {Element} Its form, or else the nearest box with several fields. */
function fieldGroup(field) {
  const boxes = lineage(field).slice(1, 6);
  return field.closest('form') ?? boxes.find((box) => box.querySelectorAll(FIELDS).length > 1) ?? boxes[1] ?? field;
}

/** @param {Element} field @returns {Element[]} The fields around it, itself included. */
function neighbourFields(field) {
  const all = [...(field.closest('form') ?? scopeOf(field)).querySelectorAll(FIELDS)].filter(
    (other) => !other.matches(NOT_TYPED),
  );
  const at = all.indexOf(field);
  return all.slice(Math.max(0, at - 6), at + 7);
}

/** @param {Element} field @param {string[]} names @returns {boolean} */
function holdsCardData(field, names) {
  if (CARD_SHAPE.test(field.getAttribute('placeholder') ?? '')) return true;
  if (field.matches('input') && (namesCardNumber(names) || anySays(names, 'card_check'))) return true;
  if (field.matches('input') && anySays(names, 'bare_card'))
    return neighbourFields(field).some((other) => anySays(fieldNames(other), 'card_check'));
  const needsCard =
    anySays(names, 'expiry') ||
    anySays(names, 'card_part');
  return (
    needsCard &&
    (anySays(names, 'card', 'other_card') ||
      neighbourFields(field).some(
        takesCardNumber,
      ))
  );
}

/** @param {Element} field @returns {boolean} */
function takesCardNumber(field) {
  const isShaped = CARD_SHAPE.test(field.getAttribute('placeholder') ?? '');
  return isShaped || field.matches('[autocomplete*=cc-number]') || namesCardNumber(fieldNames(field));
}

/** @param {string[]} names @returns {boolean} */
function namesCardNumber(names) {
  return anySays(names, 'card_number') && !anySays(names, 'other_card');
}

/** @param {Element} field @param {string[]} names @returns {boolean} */
function holdsCode(field, names) {
  if (!(field instanceof HTMLInputElement) || field.matches(ORDINARY_FIELDS) || anySays(names, 'about_code'))
    return false;
  const subjects = names.map(withoutDestination);
  if (anySays(subjects, CODES, 'other_code')) return true;
  if (field.maxLength === 1) {
    const boxes = neighbourFields(field).filter((other) => other.matches('[maxlength="1"]'));
    const captions = [...subjects, ...fieldNames(boxes[0] ?? field).map(withoutDestination)];
    return boxes.length >= 4 && !anySays(captions, 'other_code', CODES);
  }
  if (!anySays(names, 'code') || anySays(subjects, 'other_code') || anySays(names, 'password'))
    return false;
  const around = asWords(`${headingText(field)} ${fieldGroup(field).textContent?.slice(0, 2000)}`);
  return says(around, `${CODES} code_was_sent second_factor`);
}

/**
 * @param {string} name
 * @returns {string} "the code sent to your phone" gives "the code sent to", since that field is not for a phone.
 */
function withoutDestination(name) {
  const rest = after(name, CODES) ?? after(name, 'code') ?? '';
  const [subject, next] = [name.slice(0, name.length - rest.length), rest.split(' ', 3).join(' ')];
  return subject + next;
}

/** @param {Element} field @param {string[]} names @param {string} autocomplete @returns {boolean} */
function holdsPassword(field, names, autocomplete) {
  if (field.matches('[type=password]') || autocomplete.includes('current-password')) return true;
  if (!['', 'none'].includes(getComputedStyle(field).getPropertyValue('-webkit-text-security'))) return true;
  // Sites put autocomplete="new-password" on ordinary fields to keep autofill away, so that alone says nothing.
  if (!field.matches(`input:not(${ORDINARY_FIELDS})`)) return false;
  if (!anySays(names.filter((name) => !asksForQuantity(field, name)), 'password', 'about_password')) return false;
  return !(anySays(names, 'postal_pin') && isInAddress(field)) && !anySays(names, 'about_code');
}

/**
 * @param {Element} field
 * @param {string} name
 * @returns {boolean} Whether the name only mentions a password, as "Days to warn of an expiring password" does.
 */
function asksForQuantity(field, name) {
  const rest = after(name, 'password');
  if (rest === undefined) return false;
  const isSentence = name.split(' ').length > MOST_WORDS_OF_A_NAME;
  return says(name.slice(0, name.length - rest.length), 'quantity') ||
    (isSentence && /^\d{1,3}$/.test(Reflect.get(field, 'value')));
}

/** @param {Element} field @returns {boolean} */
function isInAddress(field) {
  const around = [asWords(headingText(field)), ...neighbourFields(field).flatMap(fieldNames)];
  return anySays(around, 'address', 'about_password') || /^[1-9]\d{5}$/.test(Reflect.get(field, 'value'));
}

/**
 * @param {Element} field
 * @returns {boolean} Whether it comes straight after another password field, as a new or repeated one does.
 */
function followsPassword(field) {
  const fields = neighbourFields(field);
  const previous = fields[fields.indexOf(field) - 1];
  return (
    previous?.matches('[type=password]') === true &&
    previous.checkVisibility() &&
    !previous.closest('[aria-hidden=true]') &&
    !holdsCode(previous, fieldNames(previous))
  );
}

/** @param {Element} element @returns {string} The nearest heading before it. */
export function headingText(element) {
  for (const box of lineage(element).slice(0, 8)) {
    if (box.localName === 'tr') continue;
    for (
      let before = box.previousElementSibling, tries = 30;
      before && tries > 0;
      before = before.previousElementSibling, tries--
    ) {
      const heading = is(before, HEADINGS) ? before : is(before, 'header') && before.querySelector(HEADINGS);
      if (heading) return captionText(heading);
    }
  }
  return '';
}
