// Judges a value by the name that the page's layout gives it. It is the twin of server/redact's names.go and
// values.go, which judge the names and values that stand in one text.

import { callCache } from './cache.js';
import { after, asWords, endsWith, isJust, says } from './captions.js';

/**
 * @typedef {object} Subject What a name says of its value.
 * @property {string} kind The lexicon's list that names the secret.
 * @property {boolean} direct The name ends with the word for the secret, unlike "password for bob".
 * @property {string} words
 */

/** In order of precedence. */
const KINDS = [
  'password', 'private_key', 'recovery_code', 'card_check', 'one_time_code', 'given_code', 'any_key', 'secret_address',
];
const ANY_KIND = KINDS.join(' ');
const MOST_DIRECT_WORDS = 6;
const SHORTEST_KEY = 8;
const SHORTEST_GENERATED_KEY = 16;

const PLAIN_WORD = /^(?:\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+|\p{Lu}+)(?:[-_'’/.]?\p{Lu}\p{Ll}+|[-_'’/.](?:\p{Ll}+|\p{Lu}+))*[.:!?]?$/u;
const DATE_OR_VERSION = /^\d{4}-\d\d-\d\d|^\d\d?[-/.:]\d\d?[-/.:]\d|^\d\d?:\d\d$|^[v^~]?\d+\.\d+(?:$|[-.+]\d)/;
/** A variable, a blank, an address, a path, a type or a call; or what the page has hidden itself. */
const NO_SECRET = [
  /^\$(?:[A-Z_]+|\{.*)$|^\{.*\}$|^[<[(][\p{L} _-]+[>\])]$/u,
  /^\w+:\/\/|^(?:~|\.\.?)?(?:\/[a-z_.][\w.-]*)+\/?$|^[\w.+-]+@[\w.-]+\.[a-z]{2,}$/,
  /^[A-Za-z_.]+[([<][\w, .]*[)\]>]$/,
  /\[masked\]|[*•●·]{4}|x{6}|^[\w-]{0,12}(?:\.{3}|…)\w{0,6}$/i,
];
const GROUPED_CODE =
  /^(?:[A-Z2-7]{4}(?: [A-Z2-7]{4}){3,}(?: [A-Z2-7]{1,3})?|[a-z2-7]{4}(?: [a-z2-7]{4}){3,}(?: [a-z2-7]{1,3})?|\d{3,5}[ -]\d{3,5}|[A-Z\d]{4,6}(?:-[A-Z\d]{4,6})+|[a-z\d]{5}-[a-z\d]{5})$/;

/** @type {Map<string, Subject | undefined>} */
const subjects = callCache();

/** @param {string} name As the page writes it, or as words. @returns {Subject | undefined} */
export function subjectOf(name) {
  if (!subjects.has(name)) subjects.set(name, judgeName(asWords(name)));
  return subjects.get(name);
}

/** @param {string} words @returns {Subject | undefined} */
function judgeName(words) {
  if (!says(words, ANY_KIND) || says(words, 'not_secret')) return undefined;
  const last = KINDS.find((kind) => endsWith(words, kind));
  const qualified = last ? undefined : qualifiedKind(words);
  if (qualified) return { kind: qualified, direct: false, words };
  const kind = last ?? KINDS.find((each) => says(words, each)) ?? '';
  if (!last && says(after(words, kind) ?? '', 'about_secret')) return undefined;
  if (kind.endsWith('_code') && kind !== 'recovery_code' && says(words, 'other_code')) return undefined;
  const direct = (last !== undefined || says(words, 'postal_pin')) && words.split(' ').length <= MOST_DIRECT_WORDS;
  return { kind, direct, words };
}

/**
 * @param {string} words
 * @returns {string | undefined} The kind of "secret address in ical format", which is no format.
 */
function qualifiedKind(words) {
  const all = words.split(' ');
  const at = all.findIndex((word) => isJust(word, 'qualifier'));
  const kind = at > 0 ? KINDS.find((each) => endsWith(all.slice(0, at).join(' '), each)) : undefined;
  return kind?.endsWith('_code') ? undefined : kind; // "Your code for the discount" needs all its words.
}

/**
 * @param {Subject | undefined} subject
 * @param {string} value
 * @param {boolean} takesWords The value's place leaves no doubt, so that even a plain word counts.
 * @returns {boolean} Whether the value is the secret that the subject announces.
 */
export function takes(subject, value, takesWords) {
  if (subject?.kind === 'secret_address') return isSecretAddress(value);
  if (!subject || isStandIn(value) || isCommit(subject.words, value)) return false;
  const { kind, direct } = subject;
  if (isKey(value)) return true;
  if (kind === 'card_check') return direct && /^\d{3,4}$/.test(value);
  if (kind === 'one_time_code' && /^(?=.*\d)[A-Z\d]{6,8}$/.test(value)) return true;
  if (kind === 'password' && /^\d{3,4} \d{3,4}$/.test(value)) return direct;
  if (kind.endsWith('_code')) return isCode(value) || /^\d{4,10}$/.test(value) && (direct || kind === 'given_code');
  if (kind === 'any_key' || /\s/.test(value)) return false;
  if (!direct) return kind === 'password' && isStrong(value);
  if (/^\d{1,3}$/.test(value) || (says(subject.words, 'postal_pin') && /^\d{6}$/.test(value))) return false;
  const isBelieved = !isWord(value) || (takesWords && !says(asWords(value), 'about_secret bare_secret'));
  return isBelieved && (kind === 'password' || value.length >= SHORTEST_KEY);
}

/** @param {string} value @returns {boolean} Whether it is an address with a generated part after its host. */
export function isSecretAddress(value) {
  return /^\w+:\/\/\S+$/.test(value) && value.split(/[/?&=:]/).slice(4).some(isKey);
}

/** @param {string} words @param {string} value @returns {boolean} Tells "Update token 9fceb02" from a token. */
export function isCommit(words, value) {
  return /^(?:[\da-f]{7,12}|[\da-f]{40})$/.test(value) && says(words, 'edit');
}

/** @param {string} value @returns {boolean} Whether it holds no secret whatever its name. */
export function isStandIn(value) {
  if (value.length < 3 || !/[\p{L}\p{N}]/u.test(value)) return true;
  if (isSymbolSoup(value)) return false;
  const words = /[\d!#%&+=@^]/.test(value) ? '' : asWords(value);
  const isSaid = isJust(words, 'no_value') || says(words, 'placeholder');
  return isSaid || DATE_OR_VERSION.test(value) || NO_SECRET.some((shape) => shape.test(value));
}

/** @param {string} value @returns {boolean} Whether it is one word, or a few that are joined. */
export function isWord(value) {
  return PLAIN_WORD.test(value) && value.split('-').length < 3 && !looksRandom(value);
}

/** @param {string} value @returns {boolean} Whether it passes for a good password. */
export function isStrong(value) {
  const mixesKinds = /\d/.test(value) && /[a-z]/i.test(value) && /[A-Z!#$%&*+?@^]/.test(value);
  return value.length >= SHORTEST_KEY && (mixesKinds || looksRandom(value));
}

/** @param {string} value @returns {boolean} Whether it is long and generated. */
export function isKey(value) {
  if (value.length < SHORTEST_GENERATED_KEY) return false;
  if (!/\s/.test(value)) return isSymbolSoup(value) || (looksRandom(value) && !/[()[\]{}<>"']/.test(value));
  return isSymbolSoup(value) || (GROUPED_CODE.test(value) && /[\dA-Z]/.test(value));
}

/** @param {string} value @returns {boolean} Whether it looks like a one-time or a recovery code. */
export function isCode(value) {
  if (value.length < 6 || DATE_OR_VERSION.test(value)) return false;
  if (isUnspeakable(value)) return true;
  return /^(?:[A-Z]-)?\d{6,12}$/.test(value) || GROUPED_CODE.test(value) || (!/\s/.test(value) && looksRandom(value));
}

/** @param {string} value @returns {boolean} Tells the drawn "XKCD42" from a coupon's "SAVE20". */
function isUnspeakable(value) {
  return /^(?:[A-Z]{3,7}\d{1,5}|\d{1,5}[A-Z]{3,7})$/.test(value) && /^[^AEIOUY]+$|[B-DF-HJ-NP-TV-XZ]{5}/.test(value);
}

/** @param {string} value @returns {boolean} Whether it is drawn from the whole keyboard, as a salt is. */
function isSymbolSoup(value) {
  if (value.length < 32 || /[^ -~]/.test(value) || value.split(' ').length > value.length / 8) return false;
  return new Set(value.match(/[^a-z\d]/gi)).size >= 8 && shareInWords(value) < 0.25;
}

/**
 * @param {string} text
 * @returns {number} How much of it lies in runs of lower-case letters, which chance seldom makes.
 */
function shareInWords(text) {
  return (text.match(/[a-z]{3,}/g) ?? []).join('').length / text.length;
}

/** @param {string} word @returns {boolean} Whether the kind of character changes more often than in words. */
export function looksRandom(word) {
  const changes = word.match(/\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z])/g)?.length ?? 0;
  const size = word.replace(/[^a-z\d]/gi, '').length;
  if (/[A-Z]/.test(word) && size >= SHORTEST_GENERATED_KEY && shareInWords(word) > 0.6) return false;
  if (!/\d/.test(word)) return (changes >= 4 && changes * 5 >= size) || /^[A-Z]{16,}$/.test(word);
  const isLongRun = /[a-z\d]{20}/i.test(word) && /\d.*\d.*\d/.test(word);
  const hasEvenGroups = /^\w{4}(-\w{4})+$|^\w{5}(-\w{5})+$|^\w{6}(-\w{6})+$|^\w{8}(-\w{4}){3}-\w{12}$/.test(word);
  return ((changes >= 3 && changes * 8 >= size) || isLongRun || hasEvenGroups) && !DATE_OR_VERSION.test(word);
}
