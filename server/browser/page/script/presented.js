// Finds what a page's layout presents as a secret: a value under a column's header, after a caption, in a named
// field, or under a heading. What a text presents by itself, as "password: …" does, is for server/redact to find.

import { callCache } from './cache.js';
import { asWords, endsWith, says } from './captions.js';
import { drawnColumnSecrets, isDescribed, rowSecrets, subjectOfCell } from './cells.js';
import { CELLS, headersOf, ROWS } from './columns.js';
import { childrenOf, collapse, flatClosest, is, lineage, PHRASING_TAGS } from './dom.js';
import { rawValue } from './secrecy.js';
import { captionBefore, captionText, fieldNames, headingText, NOT_TYPED, ORDINARY_FIELDS } from './sensitive.js';
import { isCode, isCommit, isKey, isSecretAddress, isStandIn, isStrong, isWord, subjectOf, takes } from './subjects.js';
/** @import { Subject } from './subjects.js' */

/** Strings that may be generated: long runs, and a key or a code set out in groups of digits or base32. */
const CODE_SHAPES =
  /\b[A-Z2-7]{4}(?: [A-Z2-7]{4}){3,}\b|\b[a-z2-7]{4}(?: [a-z2-7]{4}){3,}\b|\b\d{3,5} \d{3,5}\b|[\w+/=~-]{6,}(?:\.[\w+/=~-]{6,})*/g;
/** The end of a line that holds the value of a setting named on the line before, or a part of a private key. */
const CONTINUATION = /(?:^|\s)(?:"?value"?: ["']?([^\s"']+)["',]*|([A-Za-z\d+/]{16,}=*|[A-Za-z\d+/]+=+))[\s|]*$/;
/** A line that is one string, and the end of one that names it: `define('NAME',`, `name =`, or only `'NAME',`. */
const LAST_STRING = /^[\d\s|]*(['"])(.+)\1([\s),;|]*)$/;
const OPEN_SETTING = /(?:\w\( ?['"]([\w.-]+)['"] ?,|([\w.-]+)['"\]]* ?(?:=>?|:)|^[\d\s|]*['"]([A-Z\d_]+)['"],)$/;
const HAS_VALUE = /\w\s*[=:]\s*\S/;
export const CONTROLS = 'a[href],button,[role=button],[role=tab],[role=menuitem],[role=treeitem],option,summary';
const MOST_PARTS = 12;
export const LONGEST_CAPTION = 60;
const LONGEST_SHORT_LINE = 300;
const LONGEST_VALUE = 4096;

/** @param {Element} element The block that holds the text. @param {string} text @returns {string[]} */
export function presentedSecrets(element, text) {
  if (is(element, 'input,select,textarea')) return announced(element, text); // The text is the field's name.
  const row = element.closest(ROWS);
  const inColumns = row ? rowSecrets(row) : drawnColumnSecrets(element, text);
  const inRow = inColumns.filter((secret) => text.replaceAll('\\|', '|').includes(secret));
  if (inRow.length === 0 && /^\p{Lu}\p{Ll}+$/u.test(text) && !element.closest('dd')) return []; // Most names are.
  const unspaced = /^[A-Z\d](?:[ |-]+[A-Z\d]){3,9}$/.test(text) ? text.replace(/\W/g, '') : text; // A box for each digit.
  if (isCaptioned(element, unspaced) || isInRecoveryPhrase(element, text)) return [text];
  const afterBreaks = secretsAfterBreaks(element).filter((secret) => text.includes(secret));
  const inLine = [...partSecrets(element, text), ...continuedSecrets(element, text), ...announced(element, text)];
  return [...inRow, ...afterBreaks, ...inLine];
}

/** @param {Element} holder @returns {string} Its text, without that of the buttons and icons beside the value. */
export function valueText(holder) {
  if (!holder.querySelector('button,svg,[role=button],[hidden],select,textarea')) return collapse(holder.textContent);
  const own = [...holder.childNodes].map((node) => {
    if (!(node instanceof Element)) return node instanceof Text ? node.data : '';
    return is(node, 'button,svg,[role=button],[hidden],select,textarea') ? ' ' : valueText(node);
  });
  return collapse(own.join(''));
}

/**
 * @param {Subject | undefined} subject
 * @param {Element} holder
 * @param {boolean} takesWords
 * @returns {string[]} The holder's value if it is the subject's secret, or else the strong words in it.
 */
export function secretsIn(subject, holder, takesWords) {
  if (!subject) return [];
  const value = valueText(holder);
  if (value.length > LONGEST_VALUE) return [];
  const isOffer = is(holder, CONTROLS) || collapse(holder.querySelector(CONTROLS)?.textContent) === value;
  if (takes(subject, value, takesWords && !isOffer)) return [value];
  return value.split(' ').filter((word) => isStrong(word) && takes(subject, word, false));
}

/**
 * @param {Element} element
 * @param {string} text
 * @returns {boolean} Whether the text is the value of the caption before.
 */
function isCaptioned(element, text) {
  const isOneValue = !/\s/.test(text) || isKey(text) || isCode(text);
  if (text.length < 3 || text.length > LONGEST_VALUE || !isOneValue) return false;
  if (isWord(text) && !element.closest('dd') && !/^\p{Ll}+$/u.test(text)) return false;
  if (element.closest(CONTROLS) && !isStrong(text)) return false;
  const isGenerated = isCode(text) || isStrong(text);
  const whole = isGenerated ? withWrappers(element) : element;
  const caption = captionBefore(element) || (whole === element ? '' : captionBefore(whole));
  if (HAS_VALUE.test(caption) || /^[A-Z_]+=[^=]/.test(text)) return false; // Lines of a file, each with its own name.
  const subject =
    subjectOf(caption) ??
    (isCode(text) ? subjectOf(sentenceBefore(whole)) : undefined) ??
    (isGenerated ? subjectAboveRemark(whole) : undefined);
  if (!subject || isValueOfAnotherCell(element)) return false;
  if (element.closest('a[href]') && !subject.direct && subject.kind !== 'secret_address') return false;
  if (isInList(element) && !isStrong(text)) return false;
  return takes(subject, text, !says(asWords(text), 'adjective'));
}

/** @param {Element} element @returns {Element} The outermost box that holds nothing else, as an e-mail's tables do. */
function withWrappers(element) {
  const parent = element.parentElement;
  const isWrapped = parent && parent !== document.body && parent.childElementCount === 1 &&
    parent.textContent?.trim() === element.textContent?.trim();
  return isWrapped ? withWrappers(parent) : element;
}

/** @param {Element} element @returns {Subject | undefined} That of a caption from which one sentence parts it. */
function subjectAboveRemark(element) {
  const remark = lineage(element).slice(0, 3).find((box) => box.previousElementSibling)?.previousElementSibling;
  const sentence = remark ? captionText(remark) : '';
  if (!remark?.previousElementSibling || sentence.length > LONGEST_SHORT_LINE || !/ .*[.。]$/.test(sentence))
    return undefined;
  const subject = subjectOfCell(remark.previousElementSibling);
  return subject?.direct ? subject : undefined;
}

/** @param {Element} element @returns {boolean} Whether rowSecrets has judged it with the caption that precedes it. */
function isValueOfAnotherCell(element) {
  const cell = element.closest(CELLS);
  return cell !== null && cell.previousElementSibling !== null && valueText(cell) === valueText(element);
}

/** @param {Element} element @returns {boolean} Whether what precedes it is its like, rather than its caption. */
function isInList(element) {
  const item = lineage(element).slice(0, 4).find((box) => box.previousElementSibling) ?? element;
  const before = item.previousElementSibling;
  /** @param {Element | null | undefined} other */
  const isAlike = (other) => other?.localName === item.localName && other.className === item.className;
  const isOneOfMany = is(item, 'li') || isAlike(before?.previousElementSibling) || isAlike(item.nextElementSibling);
  return isAlike(before) && isOneOfMany && !before?.textContent?.trim().endsWith(':');
}

/** @param {Element} element @returns {string} The last sentence before it, be that a long heading. */
function sentenceBefore(element) {
  const before = lineage(element).slice(0, 4).find((box) => box.previousElementSibling)?.previousElementSibling;
  const isRowOfData = before && is(before, ROWS) && before.childElementCount > 1;
  const text = before && !isRowOfData ? captionText(before) : '';
  return text.length > LONGEST_SHORT_LINE ? '' : (text.split(/[.!] /).findLast(subjectOf) ?? '');
}

/**
 * @param {Element} element
 * @param {string} text
 * @returns {string[]} The parts of a short line that follow a caption, or precede a button such as "Show password".
 */
function partSecrets(element, text) {
  let block = element;
  while (PHRASING_TAGS.has(block.localName) && block.parentElement) block = block.parentElement;
  if (block.childElementCount > MOST_PARTS || text.length > LONGEST_SHORT_LINE || is(block, ROWS)) return [];
  const parts = childrenOf(block);
  if (block.closest('pre,code') && parts.length > 0) return []; // A highlighter's parts mean nothing.
  const captioned = parts.length > 1 || /\s/.test(text) ? parts.flatMap(captionedPart) : [];
  const revealed = [block, ...parts].flatMap((part) => {
    const button = part.nextElementSibling;
    const name = button?.localName === 'button' ? (button.getAttribute('aria-label') ?? button.textContent ?? '') : '';
    return says(asWords(name), 'reveal') ? secretsIn(subjectOf(name), part, false) : [];
  });
  return [...captioned, ...revealed].filter((secret) => text.includes(secret));
}

/** @type {Map<Element, string[]>} */
const secretsByBlock = callCache();

/** @param {Element} element @returns {string[]} The lines of its block that a `br` parts from their caption. */
function secretsAfterBreaks(element) {
  const block = lineage(element).slice(0, 3).find((box) => !PHRASING_TAGS.has(box.localName));
  if (!block?.firstElementChild) return [];
  let secrets = secretsByBlock.get(block);
  if (secrets) return secrets;
  const hasBreaks = childrenOf(block).some((child) => child.localName === 'br');
  const pieces = hasBreaks ? [...block.childNodes].map((node) => (node.nodeName === 'BR' ? '\n' : captionText(node))) : [];
  const lines = pieces.map((piece) => (piece === '\n' ? piece : piece.replace(/\s+/g, ' '))).join('').split('\n');
  secrets = lines.map(collapse).filter(Boolean).flatMap((line, at, all) => {
    if (at === 0) return [];
    return followsCaption(all[at - 1], line) ? [line] : endOfSetting(all[at - 1], line);
  });
  secretsByBlock.set(block, secrets);
  return secrets;
}

/** @param {string} caption @param {string} line @returns {boolean} */
function followsCaption(caption, line) {
  const isOneValue = (!line.includes(' ') && !/^[\w.-]+[=:]./.test(line)) || isKey(line) || isCode(line);
  if (!isOneValue || HAS_VALUE.test(caption) || caption.length > LONGEST_SHORT_LINE) return false;
  return takes(subjectOf(caption), line, /^\p{Ll}+$/u.test(line) && !says(line, 'adjective'));
}

/**
 * @param {string} before
 * @param {string} line
 * @returns {string[]} The line's string, if it is the secret of a setting that code began on the line before.
 */
function endOfSetting(before, line) {
  const [, , value, end] = LAST_STRING.exec(line) ?? [];
  const [, called, assigned, listed] = (value && OPEN_SETTING.exec(before.slice(-LONGEST_SHORT_LINE))) || [];
  const isLastArgument = !end?.includes(',') && !/^[A-Z_]+$/.test(value);
  const name = assigned ?? (isLastArgument ? (called ?? listed) : undefined);
  return name && takes(subjectOf(name), value, true) ? [value] : [];
}

/** @param {Element} part @returns {string[]} */
function captionedPart(part) {
  let before = part.previousSibling;
  if (before instanceof Text && !/\p{L}/u.test(before.data)) before = before.previousSibling;
  const caption = before?.textContent?.trim() ?? '';
  const subject = caption.length <= LONGEST_CAPTION && !is(part, CONTROLS) ? subjectOf(caption) : undefined;
  if (!subject?.direct || /[=(]/.test(caption)) return [];
  const value = valueText(part);
  const endsLine = !part.nextSibling?.textContent?.trim() || part.nextElementSibling?.localName === 'button';
  const isLabelled = caption.endsWith(':') ||
    (before instanceof Element && endsLine && !before.previousSibling?.textContent?.trim());
  if (!isLabelled && !isStrong(value) && !isCode(value)) return [];
  const takesWords = endsLine && /^\p{Ll}+$/u.test(value) && !says(value, 'adjective');
  return takes(subject, value, takesWords) ? [value] : [];
}

/**
 * @param {Element} element
 * @param {string} text
 * @returns {string[]} What the line before announces, where a viewer or an editor makes an element of each line.
 */
function continuedSecrets(element, text) {
  const [, value, encoded] = CONTINUATION.exec(text.slice(-LONGEST_SHORT_LINE)) ?? [];
  const isString = text.length <= LONGEST_SHORT_LINE && LAST_STRING.test(text);
  if (!value && !encoded && !isString) return [];
  const line = element.closest(ROWS) ?? lineage(element).slice(0, 4).find(
    (box) => box.previousElementSibling && !is(box, 'span:not([class*=line])'),
  );
  let before = line?.previousElementSibling;
  if (isString && !value) return endOfSetting(collapse(before?.textContent), text);
  if (value) {
    const name = /(?:name|key)"?: ["']?([\w.-]+)/.exec(collapse(before?.textContent))?.[1];
    return takes(subjectOf(name ?? ''), value, true) ? [value] : [];
  }
  const mostLines = 110;
  for (let n = 0; n < mostLines && /[A-Za-z\d+/]{60}/.test(before?.textContent ?? ''); n++)
    before = before?.previousElementSibling;
  return /-----BEGIN[A-Z\s]*PRIVATE\sKEY/.test(before?.textContent ?? '') ? [encoded] : [];
}

/** @param {Element} element @param {string} text @returns {string[]} Keys and codes of which the text around speaks. */
function announced(element, text) {
  const shapes = (text.match(CODE_SHAPES) ?? []).filter((shape) => mayBeGenerated(shape) && !isStandIn(shape));
  if (shapes.length === 0) return [];
  const rest = shapes.reduce((line, shape) => line.replace(shape, ' '), text);
  const isAllCodes = !/\p{L}{3}/u.test(rest);
  const isSource = /[="{]|\]\(|:\/\//.test(text.replace(/=+(?!\S)/g, '')) || element.closest('pre,textarea') !== null;
  if ((isSource && !isAllCodes) || /^[\d\s|]*(['"]).*\1,$/.test(text)) return []; // Code speaks for itself.
  const near = `${asWords(rest)} | ${asWords(captionBefore(element))}`;
  const context = `${near} | ${isAllCodes ? surroundings(element) : asWords(headingText(element))}`;
  if (says(context, 'recovery_code')) return shapes.filter((shape) => isAllCodes || /\d/.test(shape));
  if (says(near, 'not_secret')) return [];
  if (!says(context, 'private_key any_key second_factor shown_once')) return [];
  return shapes.filter((shape) => isKey(shape) && !isCommit(context, shape) && !isOtherwiseNamed(element, text, shape));
}

/** @param {string} shape @returns {boolean} */
function mayBeGenerated(shape) {
  return /[\dA-Z]|^.{5}-.{5}$/.test(shape.slice(1)) ? isCode(shape) || isKey(shape) : false;
}

/**
 * @param {Element} element
 * @param {string} text
 * @param {string} key
 * @returns {boolean} Whether it is a link, or its own caption or column calls it an id or a hash.
 */
function isOtherwiseNamed(element, text, key) {
  const caption = text.slice(0, text.indexOf(key)).split('|').at(-1)?.trim() ||
    (text === key ? captionBefore(element) : '');
  if (endsWith(asWords(caption), 'identifier') || element.closest('a[href]')) return true;
  const block = element.closest(ROWS) ?? element;
  return [...block.querySelectorAll(`a[href],${CELLS}`)].some(
    (part) => part.textContent?.includes(key) && (is(part, 'a') || isDescribed(part)),
  );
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
  return isWhole && says(surroundings(element), 'phrase');
}

/** @param {Element} element @returns {string} Its heading and the sentences that introduce it, as words. */
function surroundings(element) {
  const introductions = lineage(element)
    .slice(0, 4)
    .flatMap((box) => {
      const before = box.previousElementSibling;
      const introduces = before && is(before, 'p,div,span,label,strong,dt,th,caption') && before.childElementCount < 8;
      const text = introduces ? (before.textContent ?? '') : '';
      const markup = ['id', 'class', 'aria-label'].map((name) => box.getAttribute(name) ?? '').join(' ');
      // Highlighters call every piece a token.
      return [text.length < 500 ? text : '', is(box, 'body,html') ? '' : markup.replace(/token\b/g, '')];
    });
  return [headingText(element), ...introductions].map(asWords).join(' | ');
}

/** @param {Element} field @returns {Subject[]} What its label, its markup, its row and its column say of it. */
function fieldSubjects(field) {
  if (is(field, `${NOT_TYPED},${ORDINARY_FIELDS},select,[role=searchbox]`)) return [];
  const names = fieldNames(field);
  const cell = field.closest(CELLS);
  const headers = cell ? headersOf(cell).map(({ name }) => asWords(name)) : [];
  if (names.some((name) => says(name, 'search'))) return [];
  const isNameless = !field.matches('[placeholder],[aria-label],[aria-labelledby]') &&
    !Reflect.get(field, 'labels')?.length;
  const isValue = isNameless || [...names, ...headers].some((name) => endsWith(name, 'setting_value'));
  const rowName = cell?.previousElementSibling && isValue ? childrenOf(cell.parentElement)[0] : undefined;
  const key = nameInFieldBefore(field);
  const followsVariable = /^[A-Z\d]+(?:_[A-Z\d]+)+$/.test(key) && !names.some((name) => endsWith(name, 'about_secret'));
  const paired = isValue || followsVariable ? [key, rowName ? captionText(rowName) : ''] : [];
  return [...names, ...headers, ...paired].flatMap((name) => (name.length < LONGEST_SHORT_LINE && subjectOf(name)) ||
    []);
}

/** @param {Element} field @returns {string} What the field just before it holds, as the Key before a Value. */
function nameInFieldBefore(field) {
  const typed = `:is(input,textarea):not(${NOT_TYPED})`;
  let chosen = '';
  for (const box of lineage(field).slice(0, 5)) {
    if (is(box, `${ROWS},form`)) break;
    for (let before = box.previousElementSibling, tries = 3; before &&
      tries > 0; before = before.previousElementSibling, tries--) {
      const other = is(before, typed) ? before : [...before.querySelectorAll(typed)].at(-1);
      if (other) return chosen || (/^[\w.-]+$/.test(rawValue(other)) ? rawValue(other) : '');
      const list = is(before, 'select') ? before : before.querySelector('select');
      if (list && subjectOf(rawValue(list))?.direct) chosen ||= rawValue(list);
    }
  }
  return chosen;
}

/** @param {Element} field @returns {boolean} Whether it is named as a password's or a key's, whatever it holds. */
export function isNamedSecret(field) {
  return fieldSubjects(field).some(namesSecretOutright);
}

/** @param {Subject} subject @returns {boolean} */
function namesSecretOutright({ kind, direct, words }) {
  return direct && (kind === 'password' || kind === 'private_key') && !says(words, 'postal_pin');
}

/** @param {Element} field @param {string} value @returns {boolean} Whether its whole value is a secret. */
export function isSecretValue(field, value) {
  const text = collapse(value);
  if (text.length > LONGEST_VALUE) return false;
  if (isStandIn(text)) return isSecretAddress(text) && fieldSubjects(field).some((each) => takes(each, text, true));
  const isWorthHiding = text.length >= 4 && !/^\d{1,5}$/.test(text);
  if (fieldSubjects(field).some((subject) => takes(subject, text, true) ||
    (namesSecretOutright(subject) && isWorthHiding)))
    return true;
  const isAllCodes = text.split(' ').every((word) => mayBeGenerated(word) || /^\d+[.)]?$/.test(word)) || isKey(text);
  const isDescribedByName = isAllCodes &&
    fieldNames(field).some((name) => says(name, 'not_secret') || endsWith(name, 'identifier'));
  return isAllCodes ? !isDescribedByName && announced(field, text).length > 0 : isInRecoveryPhrase(field, text);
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
  if (says(context, 'second_factor')) return true;
  const box = flatClosest(picture, 'form,dialog,section,main,body');
  return says(context, 'qr_code') && says(asWords(`${document.title} ${box?.textContent?.slice(0, 4000)}`),
    'second_factor');
}
