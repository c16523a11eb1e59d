// Finds what a page presents as a secret: a new token, a shown password, recovery codes, a second factor's key or QR
// code.

import { callCache } from './cache.js';
import { asWords, FIELD_WORDS, PRESENTED_WORDS } from './captions.js';
import { collapse, flatClosest, is, lineage, PHRASING_TAGS } from './dom.js';
import { FIELDS } from './secrecy.js';
import { captionBefore, captionText, fieldNames, headingText } from './sensitive.js';

/** Generated strings: long runs, dashed groups, and a key or a code set out in groups of digits or base32. */
const CODE_SHAPES =
  /\b[A-Z2-7]{4}(?: [A-Z2-7]{4}){3,}\b|\b[a-z2-7]{4}(?: [a-z2-7]{4}){3,}\b|\b\d{3,5} \d{3,5}\b|[\w+/=~-]{6,}(?:\.[\w+/=~-]{6,})*/g;
/** A value after its caption: "Password: hunter2", "Your code is 123456". */
const CAPTIONED_VALUE = /(?:[:：=|]|\b(?:is|est|ist|lautet|es|to) |(?<=[Pp]assword) (?=\S+$))\s*["“«]?([^\s"”»]{4,})/g;
/** A code as a message gives it: "123456 is your Acme code". */
const ANNOUNCED_CODE =
  /\b\d{4,8}(?= is your (?:\w+ ){0,3}(?:code|OTP|passcode|PIN)\b)|(?<=[Yy]our code(?::| is) )\d{4,8}\b/g;
const SHORTEST_TOKEN = 8;
const MOST_PARTS = 12;
/** A word or a compound adjective, a row of bullets, a mask, a date, or a web or mail address. */
const NOT_A_PASSWORD =
  /^\p{Lu}?\p{Ll}+[.:]?$|^[\p{Lo}\p{M}\p{Lm}\p{P}\p{S}]+$|^\[|^\(\p{L}+\)$|-(sensitive|only|date|use|time|generated|protected)$|^\d{4}-\d\d-\d\d$|\/\/|@[\w.-]+\.[a-z]{2,}$/u;

/** @param {Element} element The block or field that holds the text. @param {string} text @returns {string[]} */
export function presentedSecrets(element, text) {
  if (/^\p{Lu}\p{Ll}+$/u.test(text)) return []; // Most names of controls are one plain word.
  const secrets = [
    ...captionedSecrets(text),
    ...(text.match(ANNOUNCED_CODE) ?? []),
    ...(isLoneSecret(element, text) ? [text] : []),
  ];
  secrets.push(...[...columnSecrets(element), ...revealedSecrets(element)].filter((secret) => text.includes(secret)));
  const shapes = (text.match(CODE_SHAPES) ?? []).filter(mayBeGenerated);
  if (isInRecoveryPhrase(element, text)) secrets.push(text);
  if (shapes.length === 0) return secrets;

  const line = asWords(shapes.reduce((rest, shape) => rest.replace(shape, ' '), text));
  const near = `${line} | ${is(element, FIELDS) ? fieldNames(element).join(' | ') : asWords(captionBefore(element))}`;
  const isAllCodes = !/\p{L}{3}/u.test(line);
  const context = isAllCodes ? `${near} | ${surroundings(element)}` : `${near} | ${asWords(headingText(element))}`;
  if (PRESENTED_WORDS.codes.test(context)) return [...secrets, ...shapes];
  const keys = shapes.filter(looksLikeKey);
  if (keys.length === 0 || PRESENTED_WORDS.public.test(near) || element.closest('a[href]')) return secrets;
  const isKeyShown = [PRESENTED_WORDS.key, PRESENTED_WORDS.factor, PRESENTED_WORDS.shownOnce].some((words) =>
    words.test(context),
  );
  return isKeyShown ? [...secrets, ...keys] : secrets;
}

/**
 * @param {Element} element
 * @param {string} text
 * @returns {boolean} Whether the whole text is the value that a caption or heading announces.
 */
function isLoneSecret(element, text) {
  if (
    text.length < 4 ||
    text.length > 200 ||
    /\s/.test(text) ||
    NOT_A_PASSWORD.test(text) ||
    element.closest('a[href],button')
  )
    return false;
  const caption = is(element, FIELDS) ? (fieldNames(element)[0] ?? '') : asWords(captionBefore(element));
  if (namesPassword(caption) || (namesToken(caption) && text.length >= SHORTEST_TOKEN)) return true;
  return (
    text.length >= SHORTEST_TOKEN &&
    is(element, 'li,td,code,pre') &&
    PRESENTED_WORDS.codes.test(asWords(headingText(element)))
  );
}

/**
 * @param {string} caption
 * @param {Element | null | undefined} holder
 * @returns {string[]} What it holds, if that is the secret that the caption names.
 */
function valueUnder(caption, holder) {
  const value = collapse(holder?.textContent);
  if (value.length < 4 || /\s/.test(value) || NOT_A_PASSWORD.test(value)) return [];
  const isKey =
    /\b(key|token|secret)$/.test(caption) &&
    !PRESENTED_WORDS.public.test(caption) &&
    mayBeGenerated(value) &&
    looksLikeKey(value);
  return isKey || namesPassword(caption) ? [value] : [];
}

/** @type {Map<Element, [number, string][]>} The columns of each table whose header may name a secret. */
const secretColumns = callCache();

/** @param {Element} element @returns {string[]} What its row holds under such a header. */
function columnSecrets(element) {
  const row = element.closest('tr');
  const table = row?.closest('table');
  if (!row || !table || row === table.rows[0]) return [];
  let columns = secretColumns.get(table);
  if (!columns) {
    const captions = [...table.rows[0].cells].map((cell) =>
      is(cell, 'th,thead td') ? asWords(captionText(cell)) : '',
    );
    columns = [...captions.entries()].filter(([, caption]) => namesPassword(caption) || namesToken(caption));
    secretColumns.set(table, columns);
  }
  return columns.flatMap(([at, caption]) => valueUnder(caption, row.cells[at]));
}

/** @param {Element} element @returns {string[]} What stands just before a button such as "Show password". */
function revealedSecrets(element) {
  if (element.childElementCount > MOST_PARTS) return [];
  const inline = PHRASING_TAGS.has(element.localName) && element.parentElement;
  if (inline) return revealedSecrets(inline);
  const buttons = element.nextElementSibling?.localName === 'button' ? [element.nextElementSibling] : [];
  for (let part = element.firstElementChild; part; part = part.nextElementSibling)
    if (part.localName === 'button') buttons.push(part);
  return buttons.flatMap((button) => {
    const words = asWords(button.getAttribute('aria-label') ?? button.textContent ?? '');
    return PRESENTED_WORDS.reveals.test(words) ? valueUnder(words, button.previousElementSibling) : [];
  });
}

/**
 * @param {Element} element
 * @param {string} text
 * @returns {boolean} Whether the text is a wallet's twelve or more words, or some of a list of them.
 */
function isInRecoveryPhrase(element, text) {
  if (text.length > 400 || !/[a-z]/.test(text) || !/^(?:[\d\s.,|)]*[a-z]{3,8}(?![a-z]))+$/.test(text)) return false;
  const isWhole =
    text.split(/[^a-z]+/).length >= 12 ||
    lineage(element)
      .slice(0, 4)
      .some((box) => {
        const count = box.getElementsByTagName('*').length;
        return count >= 12 && count <= 120 && /^[a-z\d\s.,)]{36,}$/.test(box.textContent ?? '');
      });
  return isWhole && PRESENTED_WORDS.phrase.test(surroundings(element));
}

/** @param {string} caption @returns {boolean} */
function namesToken(caption) {
  return /(\btoken|\bsecret|(api|access|recovery|secret|private|setup) key)$/.test(caption);
}

/** @param {string} shape @returns {boolean} Whether it is neither a word nor a date. */
function mayBeGenerated(shape) {
  if (/^\d{4}-\d\d-\d\d|^\d\d?[/-]\d\d?[/-]\d+$|^\/\//.test(shape)) return false;
  return (
    /\d/.test(shape) || /^[A-Z ]{16,}$|^([A-Z]{4,6}-)+[A-Z]{4,6}$|^[a-z]{5}-[a-z]{5}$|([a-z]+[A-Z]+){4}/.test(shape)
  );
}

/** @param {string} shape @returns {boolean} Whether it is long and mixed enough for a token or a key. */
function looksLikeKey(shape) {
  if (shape.length < 16) return false;
  return (
    !/^([a-z]+|\d{1,4})([-_/.]([a-z]+|\d{1,4}))+$/i.test(shape) ||
    /^\w{4}(-\w{4}){3,}$/.test(shape) ||
    /[a-z][A-Z].*[a-z][A-Z]/.test(shape)
  );
}

/**
 * @param {string} caption
 * @returns {boolean} Whether it is a password's short caption, and not a sentence about passwords.
 */
function namesPassword(caption) {
  return (
    caption.split(' ').length <= 5 &&
    FIELD_WORDS.password.test(caption) &&
    !FIELD_WORDS.aboutPassword.test(caption) &&
    !/forgot|change|reset|last|expire|manager|\?/.test(caption)
  );
}

/** @param {string} text @returns {string[]} The passwords and codes that the text itself announces. */
function captionedSecrets(text) {
  return [...text.matchAll(CAPTIONED_VALUE)].flatMap((found) => {
    if (/^\p{L}{4,7}[.,;]?$/u.test(found[1]) && !/\p{Ll}\p{Lu}/u.test(found[1])) return []; // Most are words, and that is quick to see.
    const value = found[1].replace(/[.,;]$/, '');
    const caption = asWords(text.slice(Math.max(0, found.index - 40), found.index))
      .replace(/ (has been|was) (re)?set$/, '')
      .replace('mot de passe', 'mdp')
      .split(' ')
      .slice(-3)
      .join(' ');
    const endsLine =
      /^[:：=]/.test(found[0]) &&
      text.endsWith(found[1]) &&
      value.length >= 8 &&
      /^\p{Ll}+$/u.test(value) &&
      !/ed$|optional/.test(value);
    const isPassword = namesPassword(caption) && (!NOT_A_PASSWORD.test(value) || endsLine);
    const isToken = namesToken(caption) && value.length >= SHORTEST_TOKEN && !NOT_A_PASSWORD.test(value);
    const isCode = /^\d[\d-]+$/.test(value) && (FIELD_WORDS.code.test(caption) || FIELD_WORDS.cardCheck.test(caption));
    return isPassword || isToken || isCode ? [value] : [];
  });
}

/** @param {Element} element @returns {string} Its heading and the sentences that introduce it, as words. */
function surroundings(element) {
  const introductions = lineage(element)
    .slice(0, 4)
    .flatMap((box) => {
      const before = box.previousElementSibling;
      const text =
        before && is(before, 'p,div,span,label,strong,dt,th,caption,thead') && before.childElementCount < 8
          ? (before.textContent ?? '')
          : '';
      return [
        text.length < 500 ? text : '',
        is(box, 'body,html')
          ? ''
          : `${box.getAttribute('id') ?? ''} ${box.getAttribute('class') ?? ''} ${box.getAttribute('aria-label') ?? ''}`.replace(
              /token\b/g,
              '',
            ),
      ];
    });
  return asWords([headingText(element), ...introductions].join(' | '));
}

/** @param {Element} picture An img, a canvas or an svg. @returns {boolean} Whether it is a second factor's QR code. */
export function isSecretImage(picture) {
  const own = ['alt', 'title', 'aria-label', 'id', 'class', 'src']
    .map((name) => picture.getAttribute(name)?.slice(0, 300) ?? '')
    .join(' ');
  if (/otpauth/i.test(own)) return true;
  const { width, height } = picture.getBoundingClientRect();
  if (width < 60 || Math.abs(width - height) > width / 4) return false;
  const context = `${asWords(own.replace(/base64,\S*/, ''))} | ${surroundings(picture)} | ${asWords(captionBefore(picture))}`;
  if (PRESENTED_WORDS.factor.test(context)) return true;
  const box = flatClosest(picture, 'form,dialog,section,main,body');
  return (
    /\bqr|scan|二维码/.test(context) &&
    PRESENTED_WORDS.factor.test(asWords(`${document.title} ${box?.textContent?.slice(0, 4000)}`))
  );
}
