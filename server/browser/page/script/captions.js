// Matches labels, captions and headings against the lists of server/lexicon/secrets.txt.

import patterns from './lexicon.js';

/** @type {Map<string, RegExp>} */
const compiled = new Map();

/** @param {string} lists Their names, with spaces between. @param {string} [ending] @returns {RegExp} */
function patternOf(lists, ending = '') {
  let pattern = compiled.get(lists + ending);
  if (!pattern) {
    const sources = lists.split(' ').map((list) => patterns[list]);
    if (!sources.every(Boolean)) throw new Error(`The lexicon lacks one of: ${lists}`);
    pattern = new RegExp(`(?:${sources.join('|').normalize('NFKC')})${ending}`);
    compiled.set(lists + ending, pattern);
  }
  return pattern;
}

/** @param {string} words From asWords. @param {string} lists @returns {boolean} Whether a phrase stands in them. */
export function says(words, lists) {
  return patternOf(lists).test(words);
}

/** @param {string} words @param {string} lists @returns {boolean} Whether they end with a phrase, digits aside. */
export function endsWith(words, lists) {
  return patternOf(lists, '[ 0-9]*$').test(words);
}

/** @param {string} words @param {string} lists @returns {boolean} Whether they are one phrase and no more. */
export function isJust(words, lists) {
  return patternOf(lists, '$').exec(words)?.[0] === words;
}

/** @param {string} words @param {string} lists @returns {string | undefined} What follows the first phrase. */
export function after(words, lists) {
  const found = patternOf(lists).exec(words);
  return found ? words.slice(found.index + found[0].length) : undefined;
}

/** @param {string} text @returns {string} Lower-case words: "user[cardNo]" gives "user card no". */
export function asWords(text) {
  return text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replaceAll('İ', 'I')
    .replace(/([a-z](?=[A-Z])|[A-Za-z](?=\d|[A-Z][a-z]))/g, '$1 ')
    .replace(/ ?#$/, ' no')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim()
    .toLowerCase();
}
