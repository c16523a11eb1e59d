// Tells whether a field holds a password, a card's data or a one-time code, by its attributes, label and context.

import { asWords, FIELD_WORDS, PRESENTED_WORDS } from './captions.js';
import { HEADINGS } from './describe.js';
import { collapse, is, isElement, lineage, referenced, scopeOf } from './dom.js';
import { FIELDS } from './secrecy.js';

const NOT_TYPED =
  'input:is([type=hidden],[type=checkbox],[type=radio],[type=submit],[type=button],[type=reset],[type=image],[type=file],[type=range],[type=color])';
/** Fields whose own markup says what they hold, whatever the sentence before them mentions. */
const ORDINARY_FIELDS = `[type=email],[type=search],[type=url],[type=date],[type=time],[type=datetime-local],[name=email i],[name=phone i],[name=username i],[name=title i],[name=q],
  [autocomplete$=name],[autocomplete$=email],[autocomplete=tel],[autocomplete$=postal-code]`;
const LONGEST_CAPTION = 160;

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
  return autocomplete.includes('new-password') || says(names, FIELD_WORDS.fresh) || followsPassword(field)
    ? 'new_password'
    : 'password';
}

/** @param {string[]} names @param {RegExp} words @param {RegExp} [unless] @returns {boolean} */
function says(names, words, unless) {
  return names.some((name) => words.test(name) && !unless?.test(name));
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
  if (field.matches('input') && (namesCardNumber(names) || says(names, FIELD_WORDS.cardCheck))) return true;
  if (field.matches('input') && says(names, /^(card|number)$/))
    return neighbourFields(field).some((other) => says(fieldNames(other), FIELD_WORDS.cardCheck));
  const needsCard =
    says(names, FIELD_WORDS.expiry) ||
    says(names, /^(mm|yy|yyyy|month|year)$|sec(urity)? code|sécurité|sicherheits|segur|sicurezza|安全/);
  return (
    needsCard &&
    (says(names, /\b(card|cc)\b/, FIELD_WORDS.otherCard) ||
      neighbourFields(field).some(
        (other) => other.matches('[autocomplete*=cc-number]') || namesCardNumber(fieldNames(other)),
      ))
  );
}

/** @param {string[]} names @returns {boolean} */
function namesCardNumber(names) {
  return says(names, FIELD_WORDS.cardNumber) && !says(names, FIELD_WORDS.otherCard);
}

/** @param {Element} field @param {string[]} names @returns {boolean} */
function holdsCode(field, names) {
  if (!(field instanceof HTMLInputElement) || field.matches(ORDINARY_FIELDS) || says(names, FIELD_WORDS.setting))
    return false;
  const subjects = names.map(withoutDestination);
  if (says(subjects, FIELD_WORDS.code, FIELD_WORDS.otherCode)) return true;
  if (field.maxLength === 1)
    return neighbourFields(field).filter((other) => other.matches('[maxlength="1"]')).length >= 4;
  if (!says(names, FIELD_WORDS.bareCode) || says(subjects, FIELD_WORDS.otherCode) || says(names, FIELD_WORDS.password))
    return false;
  const around = asWords(`${headingText(field)} ${fieldGroup(field).textContent?.slice(0, 2000)}`);
  return [FIELD_WORDS.code, FIELD_WORDS.codeWasSent, PRESENTED_WORDS.factor].some((words) => words.test(around));
}

/**
 * @param {string} name
 * @returns {string} "the code sent to your phone" gives "the code sent to", since that field is not for a phone.
 */
function withoutDestination(name) {
  const found = FIELD_WORDS.code.exec(name) ?? FIELD_WORDS.bareCode.exec(name);
  if (!found) return name;
  const end = found.index + found[0].length;
  return name.slice(0, end) + name.slice(end).split(' ', 3).join(' ');
}

/** @param {Element} field @param {string[]} names @param {string} autocomplete @returns {boolean} */
function holdsPassword(field, names, autocomplete) {
  if (field.matches('[type=password]') || autocomplete.includes('current-password')) return true;
  if (!['', 'none'].includes(getComputedStyle(field).getPropertyValue('-webkit-text-security'))) return true;
  // Sites put autocomplete="new-password" on ordinary fields to keep autofill away, so that alone says nothing.
  if (!field.matches(`input:not(${ORDINARY_FIELDS})`) || !says(names, FIELD_WORDS.password, FIELD_WORDS.aboutPassword))
    return false;
  const isPostalCode =
    says(names, /^pin ?code$/) && neighbourFields(field).some((other) => says(fieldNames(other), FIELD_WORDS.address));
  return !isPostalCode && !says(names, FIELD_WORDS.setting);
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
