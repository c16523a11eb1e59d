// Describes fields to the server, which keeps the record of what the model enters in them.

import { DIALOGS } from './describe.js';
import { collapse, flatAll, flatClosest, holds, is, lineage, referenced, scopeOf } from './dom.js';
import { fieldsOf, formOf } from './forms.js';
import { designation } from './lines.js';
import { ids } from './registry.js';
import { CODE_EDITORS, codeEditorOf, roleOf, takesText } from './roles.js';
import { tickedRows } from './rows.js';
import { holdsSecret, rawValue, secrecyOf, shownValue, withoutPresentedSecrets } from './secrecy.js';
import { captionBefore } from './sensitive.js';
import { LONG_LIST } from './walk.js';

/** Tells this document from every other that a tab shows. */
export const DOCUMENT = `${performance.timeOrigin}:${Math.random()}`;

const EDITOR_LINES = '.CodeMirror-line,.cm-line,.view-line,.ace_line';
const TEXT_BOXES = 'textarea,[contenteditable]:not([contenteditable=false])';
const LISTS = '[role=listbox],[role=radiogroup],[role=menu]';
const CHOICES = '[role=option],[role=radio],[role^=menuitem]';
const LONGEST_VALUE = 100_000;
const MOST_UNTOUCHED = 8;
const MOST_TOUCHED = 200;

/** @type {Set<Element>} The fields that a gesture was aimed at, the latest last. */
const touched = new Set();

/**
 * @param {Element} target What the gesture is made on.
 * @param {Element} control What it presses.
 * @param {boolean} submits
 * @returns The target as a risk.Field, if it holds a value, and the other fields that judging needs.
 */
export function fieldFacts(target, control, submits) {
  const own = holderOf(target);
  if (own) touched.delete(own);
  for (const field of touched) if (!field.isConnected || touched.size >= MOST_TOUCHED) touched.delete(field);
  if (own) touched.add(own);
  // Working on one field saves no other, and a long form would be described again at each of its fields.
  const isAlone = own === target && !submits;
  const group = isAlone ? target : groupOf(control);
  const beside = isAlone ? [target] : flatAll(group, `${TEXT_BOXES},select`).filter((field) => field.checkVisibility());
  const ticked = beside.some((field) => is(field, 'select')) ? tickedRows(control).length : 0;
  const untouched = beside.filter((field) => isAlone || ticked > 0 || !is(field, 'select')).slice(0, MOST_UNTOUCHED);
  const form = formOf(control);
  /** @param {Element} field */
  const isNear = (field) => (form ? formOf(field) === form : lineage(field).includes(group));
  const all = [...new Set([...(isAlone ? [] : touched), ...untouched])];
  /** @type {Map<Element, number>} */
  const counted = new Map();
  const fields = all.map((field) => ({
    ...describeField(field),
    near: isNear(field),
    secrets_beside: touched.has(field) && !takesText(field) ? secretsBeside(field, counted) : 0,
  }));
  const field = own ? fields[all.indexOf(own)] : undefined;
  if (!own || !field) return { fields, ticked };
  const atTarget = { ...offerOf(target, own), selected: selectedIn(target), caret: caretIn(target) };
  return { fields, ticked, field: { ...field, ...atTarget } };
}

/**
 * @param {Element} field
 * @param {Map<Element, number>} counted By form or dialog, since many fields share one.
 * @returns {number} How many passwords and keys are filled in around it.
 */
function secretsBeside(field, counted) {
  const box = formOf(field) ?? flatClosest(field, DIALOGS);
  if (!box) return 0;
  const isFilledSecret = (/** @type {Element} */ input) => rawValue(input) !== '' && secrecyOf(input) === 'password';
  const count = counted.get(box) ?? flatAll(box, 'input').slice(0, LONG_LIST).filter(isFilledSecret).length;
  counted.set(box, count);
  return count;
}

/** @param {Element} control @returns {Element} Its form or dialog, or else the nearest box that holds a field. */
function groupOf(control) {
  const holdsField = (/** @type {Element} */ box) =>
    box.querySelector(`${TEXT_BOXES},select,input:not([type=hidden],[type=button],[type=submit])`);
  const boxes = lineage(control).slice(1, 7);
  return formOf(control) ?? flatClosest(control, DIALOGS) ?? boxes.find(holdsField) ?? control;
}

/** @param {Element} element @returns {Element | undefined} The field whose value a gesture on it changes. */
function holderOf(element) {
  if (element instanceof HTMLOptionElement) return element.closest('select') ?? undefined;
  if (element instanceof HTMLInputElement && element.type === 'radio') return radiosOf(element)[0];
  const role = roleOf(element);
  if (takesText(element) || ['combobox', 'listbox', 'checkbox', 'switch'].includes(role)) return element;
  if (!['option', 'radio', 'menuitemradio', 'menuitem'].includes(role)) return undefined;
  const list = element.closest(LISTS) ?? element.parentElement ?? element;
  const opener = [...scopeOf(list).querySelectorAll('[aria-expanded=true]')].findLast(
    (each) => holds(each, list) || ['aria-controls', 'aria-owns'].some((name) => referenced(each, name).includes(list)),
  );
  return opener ?? list;
}

/** @param {HTMLInputElement} radio @returns {HTMLInputElement[]} */
function radiosOf(radio) {
  if (!radio.name) return [radio];
  const all = [...scopeOf(radio).querySelectorAll('input')];
  return all.filter((other) => other.type === 'radio' && other.name === radio.name && other.form === radio.form);
}

/** @param {Element} target @param {Element} holder @returns What pressing the target would set in the holder. */
function offerOf(target, holder) {
  if (isToggle(target)) return { offers: isOn(target) ? 'off' : 'on' };
  if (target === holder && !is(target, '[type=radio]')) return {};
  const choices = [...(target.closest(LISTS)?.querySelectorAll(CHOICES) ?? [])].slice(0, MOST_UNTOUCHED);
  return { kind: 'choice', offers: designation(target).name, beside: choices.map((each) => designation(each).name) };
}

/** @param {Element} field @returns {boolean} */
function isToggle(field) {
  return ['checkbox', 'switch'].includes(roleOf(field));
}

/** @param {Element} toggle @returns {boolean} */
function isOn(toggle) {
  return is(toggle, ':checked,[aria-checked=true]');
}

/** @param {Element} field @returns {number} How many characters other than spaces are selected in it. */
function selectedIn(field) {
  if (!takesText(field)) return 0;
  const selected =
    field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement
      ? field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0)
      : holds(field, getSelection()?.anchorNode ?? document) && String(getSelection());
  return (selected || '').replace(/\s/g, '').length;
}

/** @param {Element} field @returns {number[]} The first and last selected line, and the number of lines, if known. */
function caretIn(field) {
  if (field instanceof HTMLTextAreaElement && !codeEditorOf(field)) {
    const lineAt = (/** @type {number} */ at) => field.value.slice(0, at).split('\n').length - 1;
    return [lineAt(field.selectionStart), lineAt(field.selectionEnd), lineAt(Infinity) + 1];
  }
  const lines = takesText(field) ? [...field.querySelectorAll(EDITOR_LINES)] : [];
  const selected = lines.flatMap((line, at) => (getSelection()?.containsNode(line, true) ? [at] : []));
  return selected.length > 0 ? [selected[0], selected[selected.length - 1], lines.length] : [];
}

/** @param {Element} element @returns {string[]} The classes of the boxes around it, nearest first. */
export function classesAround(element) {
  return lineage(element)
    .slice(1, 9)
    .filter((box) => box !== document.body && box !== document.documentElement)
    .map((box) => box.getAttribute('class') ?? '');
}

/** @param {Element} field */
function describeField(field) {
  const editor = takesText(field) ? (field.closest(CODE_EDITORS) ?? codeEditorOf(field)) : undefined;
  // An editor often stands in for a hidden text area, which carries the name.
  const named = [editor?.previousElementSibling].find((before) => before?.localName === 'textarea') ?? field;
  const form = formOf(field);
  return {
    document: DOCUMENT,
    id: ids.of(field),
    caption: captionOf(field),
    name: named.getAttribute('name') ?? '',
    names: ['name', 'id', 'type', 'autocomplete', 'data-language'].flatMap((name) => named.getAttribute(name) ?? []),
    containers: [field.getAttribute('class') ?? '', ...classesAround(field)],
    secret: secrecyOf(field) !== '',
    names_secret: is(field, 'input,textarea') && holdsSecret(field),
    in_form: form !== null,
    beside_password: form !== null && fieldsOf(form).some((other) => is(other, '[type=password]')),
    ...contentOf(field, editor),
  };
}

/** @param {Element} field @returns {string} */
export function captionOf(field) {
  const legend = is(field, '[type=radio]') ? field.closest('fieldset')?.querySelector('legend') : undefined;
  if (is(field, '[type=radio]')) return collapse(legend?.textContent);
  return designation(field).name || withoutPresentedSecrets(field, captionBefore(field));
}

/** @param {Element} field @param {Element | undefined} editor */
function contentOf(field, editor) {
  if (editor) {
    const lines = [...editor.querySelectorAll(EDITOR_LINES)].map((line) => line.textContent);
    const text = lines.join('\n').replaceAll('\u200b', '').replaceAll('\u00a0', ' ');
    return { kind: 'editor', value: withoutPresentedSecrets(editor, text).slice(0, LONGEST_VALUE) };
  }
  if (takesText(field))
    return { kind: is(field, 'input') ? 'line' : 'text', value: shownValue(field).slice(0, LONGEST_VALUE) };
  if (isToggle(field)) return { kind: 'toggle', value: isOn(field) ? 'on' : 'off' };
  if (field instanceof HTMLSelectElement) {
    const options = [...field.options].slice(0, LONG_LIST).map(({ label, value }) => [collapse(label), value]);
    return { kind: 'choice', value: shownValue(field), options: secrecyOf(field) ? {} : Object.fromEntries(options) };
  }
  if (!(field instanceof HTMLInputElement)) return { kind: 'choice', value: '' };
  const radios = radiosOf(field).slice(0, LONG_LIST);
  const chosen = radios.find(isOn);
  return {
    kind: 'choice',
    value: chosen ? designation(chosen).name : '',
    options: Object.fromEntries(radios.map((radio) => [designation(radio).name, radio.value])),
  };
}
