// Judges what a page made of a text that was typed into it.

import { essence } from './words.js';

/** @typedef {'same' | 'reformatted' | 'changed'} Verdict 'reformatted' means the same, in another spelling. */

/** @param {string} text @returns {string} Without what editors put in to keep spaces and a cursor visible. */
function asTyped(text) {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/\u00a0/g, ' ')
    .replace(/[\u200b\ufeff]/g, '');
}

/** @param {string} wanted @param {string} kept @param {'line' | 'lines' | 'paragraphs'} kind @returns {Verdict} */
export function judgeKept(wanted, kept, kind) {
  // Paragraphs end in an empty one, or not, as the editor likes.
  const [typed, held] = [wanted, kept].map((text) => asTyped(text).replace(kind === 'paragraphs' ? /\n+$/ : '', ''));
  if (typed === held) return 'same';
  const isAlike = kind === 'line' ? meansTheSame(typed, held) : withoutStyle(typed) === withoutStyle(held);
  return isAlike ? 'reformatted' : 'changed';
}

/** @param {string} text @returns {string} Its lines and signs, whatever the case, the spaces and the kind of quote. */
function withoutStyle(text) {
  return text
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[^\S\n]+/g, '')
    .trim();
}

/** @param {string} typed @param {string} held @returns {boolean} A field may add a prefix, a unit or separators. */
function meansTheSame(typed, held) {
  const [wanted, kept] = [numbersIn(typed), numbersIn(held)];
  const isAmount = !/\p{L}/u.test(typed) && wanted.length > 0 && kept.length > 0;
  if (isAmount) return wanted.some((number) => kept.includes(number));
  return essence(typed) === '' ? essence(held) === '' : essence(held).includes(essence(typed));
}

/** @param {string} text @returns {number[]} What it may mean, if it is one number: 1,250 is 1250 or 1.25. */
function numbersIn(text) {
  const found = /^[^\d+(-]{0,4}(-?)[^\d+(]{0,2}?(\d[\d.,' ]*?)\s*[^\d\s.,_/-]{0,4}$/.exec(text.trim());
  if (!found) return [];
  const [, sign, digits] = found;
  const [, whole, separator, last] = /^(.*?)(?:([.,])(\d*))?$/.exec(digits) ?? [];
  const value = (/** @type {string} */ units, fraction = '0') => Number(`${sign}${units.replace(/\D/g, '')}.${fraction}`);
  if (!separator || whole.includes(separator)) return [value(digits)];
  return last.length === 3 ? [value(digits), value(whole, last)] : [value(whole, last || '0')];
}
