// Comparisons of texts that need no page.

const WORDS = /[\p{L}\p{M}\p{N}]+/gu;

/** @param {string} text @returns {string[]} In lower case, without the characters that are not drawn. */
export function wordsOf(text) {
  return text.toLowerCase().replace(/\p{Cf}/gu, '').match(WORDS) ?? [];
}

/** @param {string} text @returns {string} Its letters and digits alone. */
export function essence(text) {
  return wordsOf(text).join('');
}

/** @param {string} text @returns {string} The whole text, if it is only signs. */
export function longestWord(text) {
  return wordsOf(text).reduce((longest, word) => (word.length > longest.length ? word : longest), '') || text.trim();
}

/**
 * @param {string} before
 * @param {string} after
 * @returns {boolean} Whether a control that was renamed so still offers the same act on the same numbers, as
 *   "Close issue" and "Close with comment" do.
 */
export function isRewording(before, after) {
  const [old, fresh] = [wordsOf(before), wordsOf(after)];
  /** @param {string[]} words */
  const numbers = (words) => words.filter((word) => /\d/.test(word)).join();
  const isLongerOrShorter = old.every((word) => fresh.includes(word)) || fresh.every((word) => old.includes(word));
  return numbers(old) === numbers(fresh) && (old[0] === fresh[0] || isLongerOrShorter);
}
