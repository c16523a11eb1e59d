// Remembers which fields have been sensitive, and keeps what they hold out of every line.

import { oncePerCall } from './cache.js';
import { collapse, is, isElement } from './dom.js';
import { isNamedSecret, isSecretValue, presentedSecrets } from './presented.js';
import { fieldSecrecy } from './sensitive.js';
import { overlaps } from './visibility.js';

const MASK = '[masked]';
export const FIELDS = 'input,select,textarea,[contenteditable]';
/** Shorter values, such as a card's check digits, would mask unrelated numbers if searched for. */
const SHORTEST_SEARCHABLE_SECRET = 6;
const SHORTEST_ECHO = 3;
const LONGEST_ECHO = 12;
/** Further off, an equal number is a coincidence, and masking it would give the secret away. */
const ECHO_REACH_PX = 400;

/** @type {WeakMap<Element, string>} */
const sensitiveFields = new WeakMap();
/** @type {WeakMap<Element, string>} A value stays masked when its name changes, as when its Key field is filled. */
const maskedValues = new WeakMap();
/** @type {Set<string>} Secrets met since the server last collected them. */
const secretsMet = new Set();

export const typeChanges = new MutationObserver(rememberPasswordFields);
export const TYPE_CHANGES = { subtree: true, attributeFilter: ['type'], attributeOldValue: true };
typeChanges.observe(document, TYPE_CHANGES);

/** @param {MutationRecord[]} records */
export function rememberPasswordFields(records) {
  for (const { target, oldValue } of records) {
    if (isElement(target) && oldValue?.toLowerCase() === 'password' && !sensitiveFields.has(target)) {
      sensitiveFields.set(target, 'password');
    }
  }
}

/** @param {Element} field @returns {string} The kind of secret that the field holds or has held, or ''. */
export function secrecyOf(field) {
  if (!is(field, FIELDS)) return '';
  const kind = fieldSecrecy(field) || sensitiveFields.get(field) || '';
  if (kind) sensitiveFields.set(field, kind);
  return kind;
}

/** @param {Element} field @returns {string} */
export function rawValue(field) {
  if (field instanceof HTMLSelectElement)
    return [...field.selectedOptions].map((option) => collapse(option.label)).join(', ');
  if (field instanceof HTMLInputElement && field.files) return [...field.files].map((file) => file.name).join(', ');
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value;
  return field instanceof HTMLElement ? field.innerText.trim() : '';
}

/** @param {string} secret */
function noteSecret(secret) {
  if (secret.length >= SHORTEST_SEARCHABLE_SECRET) secretsMet.add(secret);
}

/** @param {Element} field @returns {boolean} Whether its value is masked, or its name says that it takes a secret. */
export function holdsSecret(field) {
  return secrecyOf(field) !== '' || isNamedSecret(field) || isSecretValue(field, rawValue(field));
}

/** @param {Element} field @returns {string} The whole value or the mask. Parts of a value are masked by the server. */
export function shownValue(field) {
  const value = rawValue(field);
  if (!value) return '';
  if (!secrecyOf(field) && maskedValues.get(field) !== value && !isSecretValue(field, value)) return value;
  maskedValues.set(field, value);
  if (!(field instanceof HTMLSelectElement)) noteSecret(value);
  return MASK;
}

/** @param {Element} block @param {string} text @returns {string[]} What the page's layout makes secret in the text. */
export function secretsOf(block, text) {
  if (echoesField(block, text)) return [text];
  const secrets = presentedSecrets(block, text);
  secrets.forEach(noteSecret);
  return secrets;
}

/** @param {Element} block @param {string} text @returns {string} */
export function withoutPresentedSecrets(block, text) {
  const secrets = secretsOf(block, text).sort((a, b) => b.length - a.length);
  return secrets.reduce((shown, secret) => shown.replace(secretPattern(secret), MASK), text);
}

/**
 * @param {string} secret
 * @returns {RegExp} It finds a short secret as a word only, and a bar as Markdown escapes it.
 */
export function secretPattern(secret) {
  const literal = secret.replace(/[$()*+.?[\\\]^{}]/g, '\\$&').replaceAll('|', '\\\\?\\|').replaceAll(' ', '\\s+');
  return new RegExp(secret.length < 8 ? `(?<![a-zA-Z\\d])${literal}(?![a-zA-Z\\d])` : literal, 'g');
}

/** @type {() => [HTMLInputElement, string][]} The sensitive fields that hold a short value. */
const shortSecrets = oncePerCall(() =>
  [...document.getElementsByTagName('input')]
    .filter((input) => input.value !== '' && input.value.length <= LONGEST_ECHO && secrecyOf(input))
    .map((input) => [input, input.value.replace(/[\s-]/g, '')]),
);

/**
 * @param {Element} block
 * @param {string} text
 * @returns {boolean} Whether the page draws a field's secret itself, in boxes or on a picture of a card.
 */
function echoesField(block, text) {
  if (text.length > 3 * LONGEST_ECHO || is(block, FIELDS)) return false;
  const drawn = shortSecrets().length > 0 ? text.replace(/[\s-]/g, '') : '';
  return (
    drawn !== '' &&
    shortSecrets().some(([input, value]) => {
      if (!value.includes(drawn)) return false;
      const [box, field] = [block.getBoundingClientRect(), input.getBoundingClientRect()];
      if (drawn === value && value.length >= SHORTEST_ECHO) return Math.abs(box.top - field.top) < ECHO_REACH_PX;
      return overlaps(box, field) && box.height < 2 * field.height;
    })
  );
}

/** @returns {string[]} What the server must mask wherever else the page repeats it. */
export function collectSecrets() {
  for (const input of document.getElementsByTagName('input')) {
    if (input.type === 'password' || sensitiveFields.has(input)) shownValue(input);
  }
  const secrets = [...secretsMet];
  secretsMet.clear();
  return secrets;
}
