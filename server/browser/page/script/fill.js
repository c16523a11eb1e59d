// Changes the text of fields. A plain field is changed in one task, so the page cannot move the focus between the check
// and the text.

import { pointAt } from './aim.js';
import { isCodeEditor, isTerminal, readCode, writeCode } from './code-editors.js';
import { resolve } from './describe.js';
import { focusedElement, is, isElement, scopeOf } from './dom.js';
import { forgetFilled, watchFilled } from './filled.js';
import { judgeKept } from './kept.js';
import { nextTask, sendKey, strike } from './keys.js';
import { listensFor } from './listeners.js';
import { marks, Refusal } from './registry.js';
import { expectRenaming } from './renaming.js';
import { RichText, typeLines } from './rich-text.js';
import { CODE_EDITORS, roleOf, takesText, VALUE_FORMATS } from './roles.js';
import { collectSecrets, rawValue, secrecyOf, shownValue } from './secrecy.js';
import { noteOnlyEdited, watchChanges } from './settle.js';
import { raiseShield, takeFocus } from './shield.js';
import { checkSliderValue, sliderValue, slideTo } from './sliders.js';
/** @import { Aim } from './describe.js' */

/**
 * @typedef {HTMLInputElement | HTMLTextAreaElement} PlainField
 * @typedef {{start: number, end: number}} Span A part of the text that readField last gave.
 */

const MASK = '[masked]';
const MOST_SINGLE_KEYS = 100;

/** @type {WeakMap<Element, string>} What readField last gave. */
const readTexts = new WeakMap();
/** @type {WeakMap<Element, string>} What each field should hold since it was filled. */
const wantedTexts = new WeakMap();
/** @type {WeakSet<Element>} Fields that took another's place as it got the focus. */
const successors = new WeakSet();

/** @param {Element} element @param {...string} types */
export function notify(element, ...types) {
  for (const type of types) element.dispatchEvent(new Event(type, { bubbles: true, composed: type === 'input' }));
}

/** @param {Element} field @returns {field is PlainField} */
function isPlain(field) {
  const isNative = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  return isNative && !isCodeEditor(field) && !isTerminal(field);
}

/** @param {Element} field @returns {Promise<string | undefined>} Nothing, if it cannot be known. */
async function textOf(field) {
  if (isPlain(field)) return field.value;
  if (!takesText(field)) return sliderValue(field);
  if (isTerminal(field)) return undefined;
  if (!isCodeEditor(field)) return new RichText(field).text;
  takeFocus(field);
  return readCode(field);
}

/** @param {Element} field @returns {boolean} */
function isWhollyMasked(field) {
  return shownValue(field) === MASK && rawValue(field) !== MASK;
}

/** @param {Aim} aim @returns Like readField, but of a code editor only what is drawn, so that its cursor stays. */
export function glanceAtField(aim) {
  const field = resolve(aim);
  const masked = isWhollyMasked(field);
  const text = masked || isTerminal(field) ? undefined : rawValue(field.closest(CODE_EDITORS) ?? field);
  return { text, masked, secrets: collectSecrets() };
}

/** @param {Aim} aim @returns All that a field holds, drawn or not, and not masked in part. */
export async function readField(aim) {
  const field = resolve(aim);
  const masked = isWhollyMasked(field);
  const text = masked ? undefined : await textOf(field);
  if (text !== undefined) readTexts.set(field, text);
  return { text, masked, secrets: collectSecrets() };
}

/**
 * @param {Aim & {text: string, secret: boolean, span?: Span}} request Without a span, the whole text is replaced.
 * @returns {Promise<string>} 'typed'; or, where the keyboard must bring the text, 'selected' or only 'focused'.
 */
export async function fillField(request) {
  const { text, span } = request;
  const earlierFocus = focusedElement();
  const field = focusField(request);
  const before = readTexts.get(field) ?? '';
  // Only a code editor's text has to be awaited.
  if (span && (isPlain(field) ? field.value : await textOf(field)) !== before)
    throw new Refusal('element_stale', 'The text changed while it was being edited');
  const whole = span ? before.slice(0, span.start) + text + before.slice(span.end) : text;
  if (!request.secret) wantedTexts.set(field, whole);
  forgetFilled(field);
  if (isPlain(field)) {
    fillPlain(field, whole, request);
    // The page may draw it anew before it is read back.
    if (!request.secret) watchFilled(field, whole);
    // A field that had the focus, or took another's place, may be a cell's editor, which closes when it is left.
    if (!request.secret && field !== earlierFocus && !successors.has(field)) leaveAndReturn(field, whole);
    noteOnlyEdited();
    return 'typed';
  }
  if (!takesText(field)) {
    await slideTo(field, checkSliderValue(field, text));
    return 'typed';
  }
  if (isCodeEditor(field)) {
    if (await writeCode(field, whole)) return 'typed';
    if (span) throw new Refusal('unsupported_element', 'The editor takes no pasted text');
  } else if (!isTerminal(field)) {
    const held = new RichText(field);
    // Deleting in an empty paragraph would join it to the one before.
    if (text === '' && judgeKept('', held.text, 'paragraphs') === 'same') return 'typed';
    if (span) held.select(span.start, span.end);
    else getSelection()?.selectAllChildren(field);
    if (text.includes('\n')) {
      await typeLines(field, text);
      releaseKey(field);
      return 'typed';
    }
    field.addEventListener('input', () => void nextTask().then(() => releaseKey(field)), { once: true });
  }
  raiseShield(field, 'key');
  return isCodeEditor(field) ? 'focused' : 'selected';
}

/** @param {Element} editor Some copy their text into the form's hidden field only when a key is released. */
function releaseKey(editor) {
  sendKey(editor, 'keyup', 'Unidentified');
}

/** @param {Aim & {secret: boolean}} request @returns {Element} The field, or the one that took its place on focus. */
function focusField(request) {
  const aimed = resolve(request);
  if (is(aimed, '[readonly],[aria-readonly=true]')) throw new Refusal('unsupported_element', 'The field is read-only');
  const point = pointAt(aimed);
  watchChanges();
  expectRenaming();
  if (aimed instanceof HTMLElement) aimed.focus();
  const field = (!request.secret && successorAt(aimed, point)) || aimed;
  if (field !== aimed) {
    marks.handOver(aimed, field);
    successors.add(field);
  }
  takeFocus(field);
  if ((secrecyOf(field) !== '') !== request.secret)
    throw new Refusal('element_stale', 'The field changed when it took the focus');
  return field;
}

/**
 * @param {Element} field
 * @param {{x: number, y: number}} point
 * @returns {Element | undefined} The field that has the focus in the very place of one that has just gone.
 */
function successorAt(field, { x, y }) {
  const focused = focusedElement();
  if (field.checkVisibility() || !focused || !takesText(focused)) return undefined;
  const { left, top, right, bottom } = focused.getBoundingClientRect();
  return x >= left && x <= right && y >= top && y <= bottom ? focused : undefined;
}

/** @param {PlainField} field @param {string} whole @param {{text: string, secret: boolean, span?: Span}} request */
function fillPlain(field, whole, { text, secret, span }) {
  if (field instanceof HTMLInputElement && field.type in VALUE_FORMATS) {
    setFormattedValue(field, whole.trim());
  } else if (field instanceof HTMLInputElement && field.maxLength === 1 && secret) {
    typeAcrossBoxes(field, whole);
  } else if (field.maxLength >= 0 && whole.length > field.maxLength) {
    const reason = secret ? 'The field is too short for it' : `The field takes at most ${field.maxLength} characters`;
    throw new Refusal('invalid_arguments', reason);
  } else if (field.type === 'number' && Number.isNaN(Number(whole))) {
    throw new Refusal('invalid_arguments', 'The field takes a number');
  } else if (span && field instanceof HTMLTextAreaElement) {
    field.setSelectionRange(span.start, span.end);
    insert(field, text);
  } else {
    field.select();
    if (!secret && wantsSingleKeys(field, whole, 'keypress')) typeKeys(field, whole);
    else insert(field, whole);
    if (!secret && isDropped(field, whole) && wantsSingleKeys(field, whole, 'keydown')) {
      field.select();
      typeKeys(field, whole);
    }
  }
}

/** @param {PlainField} field @param {string} text @returns {boolean} Whether the field holds something else. */
function isDropped(field, text) {
  return focusedElement() === field && judgeKept(text, field.value, 'line') === 'changed';
}

/**
 * Many fields read a number only when they lose the focus, which would be too late to tell what they made of it.
 * @param {PlainField} field
 * @param {string} text
 */
function leaveAndReturn(field, text) {
  const isAmount = /^-\d+$|^-?[\d ]+(?:[.,]\d+){1,3}$/.test(text.trim());
  const role = roleOf(field);
  if (!(isAmount || role === 'spinbutton') || role === 'combobox' || focusedElement() !== field) return;
  field.blur();
  field.focus();
}

/** @param {PlainField} field @param {string} text Takes the place of the selection. */
function insert(field, text) {
  // Suggestion boxes, validators and counters listen for keys; some look before the text comes and some after.
  sendKey(field, 'keydown', 'Unidentified');
  if (focusedElement() !== field) throw new Refusal('element_stale', 'The page moved the focus away');
  document.execCommand(text ? 'insertText' : 'delete', false, text);
  strike(field, 'Unidentified');
}

/**
 * @param {PlainField} field
 * @param {string} text
 * @param {string} event
 * @returns {boolean} Whether it may have an input mask that works by that event.
 */
function wantsSingleKeys(field, text, event) {
  const isShortLine = text !== '' && text.length <= MOST_SINGLE_KEYS && !/\p{Cc}/u.test(text);
  return field instanceof HTMLInputElement && field.type !== 'number' && isShortLine && listensFor(field, [event]);
}

/** @param {PlainField} field @param {string} text It stops if the page moves the focus. */
function typeKeys(field, text) {
  for (const key of text) {
    const isLeftToBrowser = sendKey(field, 'keydown', key) && sendKey(field, 'keypress', key);
    if (focusedElement() !== field) return;
    if (isLeftToBrowser) document.execCommand('insertText', false, key);
    sendKey(field, 'keyup', key);
  }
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
    box.select();
    insert(box, code[at]);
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
 * @param {{mark: number}} request
 * @returns What the page made of the text that the field was last filled with: a verdict of kept.js, or 'unknown'.
 */
export async function keptText({ mark }) {
  const field = marks.find(mark);
  // A field that has gone has passed its text on, and a terminal never keeps it.
  if (!field || !isElement(field) || !wantedTexts.has(field) || isTerminal(field)) return { verdict: 'same' };
  const text = await textOf(field);
  if (text === undefined) return { verdict: 'unknown' };
  const hasLines = field instanceof HTMLTextAreaElement || isCodeEditor(field);
  const kind = hasLines ? 'lines' : isPlain(field) || !takesText(field) ? 'line' : 'paragraphs';
  const verdict = judgeKept(String(wantedTexts.get(field)), text, kind);
  if (verdict === 'changed') forgetFilled(field);
  else if (takesText(field) && !isCodeEditor(field)) watchFilled(field, rawValue(field));
  if (verdict === 'same') return { verdict };
  return { verdict, text: isWhollyMasked(field) ? MASK : text, secrets: collectSecrets() };
}
