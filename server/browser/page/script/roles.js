// ARIA roles and states, as Chromium computes them.

import { collapse, is, lineage, setOf } from './dom.js';
import { selectDrawnBy } from './drawn-selects.js';
import { contentName } from './names.js';
import { secrecyOf, shownValue } from './secrecy.js';

export const CONTROL_ROLES = setOf(
  'button link checkbox radio switch textbox searchbox combobox listbox option slider spinbutton tab ' +
    'menuitem menuitemcheckbox menuitemradio treeitem',
);
export const CONTROLS = `a[href],button,input:not([type=hidden]),select,textarea,summary,[contenteditable],${[
  ...CONTROL_ROLES,
].map((role) => `[role=${role}]`)}`;
export const CODE_EDITORS = '.CodeMirror,.cm-editor,.monaco-editor,.ace_editor';
export const TOGGLE_ROLES = setOf('checkbox radio switch menuitemcheckbox menuitemradio');
export const FIELD_ROLES = setOf('textbox searchbox combobox listbox slider spinbutton');
export const GROUP_ROLES = setOf(
  'banner navigation main contentinfo complementary search form region dialog alertdialog alert status log table grid ' +
    'treegrid tree menu menubar tablist tabpanel toolbar radiogroup group article listitem tooltip',
);
const OTHER_ROLES = setOf(
  'heading row cell gridcell columnheader rowheader img image list progressbar meter none presentation',
);

/** @type {Record<string, string>} */
const TAG_ROLES = {
  article: 'article',
  aside: 'complementary',
  button: 'button',
  canvas: 'canvas',
  dialog: 'dialog',
  fieldset: 'group',
  form: 'form',
  h1: 'heading',
  h2: 'heading',
  h3: 'heading',
  h4: 'heading',
  h5: 'heading',
  h6: 'heading',
  img: 'img',
  li: 'listitem',
  main: 'main',
  meter: 'meter',
  nav: 'navigation',
  option: 'option',
  output: 'status',
  progress: 'progressbar',
  search: 'search',
  summary: 'button',
  table: 'table',
  td: 'cell',
  textarea: 'textbox',
  th: 'columnheader',
  tr: 'row',
};

/** @type {Record<string, string>} */
const INPUT_ROLES = {
  button: 'button',
  checkbox: 'checkbox',
  file: 'button',
  hidden: '',
  image: 'button',
  number: 'spinbutton',
  radio: 'radio',
  range: 'slider',
  reset: 'button',
  search: 'searchbox',
  submit: 'button',
};

/** @param {Element} element @returns {string} The role, or '' for one that says nothing. */
export function roleOf(element) {
  const native = nativeRole(element);
  const declared = element
    .getAttribute('role')
    ?.toLowerCase()
    .split(/\s+/)
    .find((role) => CONTROL_ROLES.has(role) || GROUP_ROLES.has(role) || OTHER_ROLES.has(role));
  if (declared === 'none' || declared === 'presentation') return CONTROL_ROLES.has(native) ? native : '';
  return declared === 'image' ? 'img' : (declared ?? native);
}

/** @param {Element} element @returns {string} */
function nativeRole(element) {
  const tag = element.localName;
  if (element instanceof HTMLInputElement) {
    const role = INPUT_ROLES[element.type] ?? 'textbox';
    return element.list && role !== 'slider' ? 'combobox' : role;
  }
  if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? 'listbox' : 'combobox';
  if (tag === 'a' || tag === 'area')
    return element.hasAttribute('href') || element.hasAttribute('onclick') ? 'link' : '';
  if (isEditor(element)) return 'textbox';
  if ((tag === 'div' || tag === 'span') && selectDrawnBy(element)) return 'combobox';
  if (tag === 'header' || tag === 'footer') {
    if (element.parentElement?.closest('article,aside,main,nav,section')) return '';
    return tag === 'header' ? 'banner' : 'contentinfo';
  }
  if (tag === 'section') return is(element, '[aria-label],[aria-labelledby]') ? 'region' : '';
  return Object.hasOwn(TAG_ROLES, tag) ? TAG_ROLES[tag] : '';
}

/** @param {Element} element @returns {boolean} Whether it is the outermost element of a rich-text editor. */
export function isEditor(element) {
  if (element.localName === 'body' && document.designMode === 'on') return true;
  return (
    element.hasAttribute('contenteditable') &&
    element instanceof HTMLElement &&
    element.isContentEditable &&
    !element.parentElement?.isContentEditable
  );
}

/**
 * @param {Element} element
 * @returns {Element | undefined} The code editor that draws its own text and takes keys through this hidden field.
 */
export function codeEditorOf(element) {
  const { height, width } = is(element, 'textarea,[role=textbox]')
    ? element.getBoundingClientRect()
    : { height: 99, width: 99 };
  if (height > 24 && width > 24) return undefined;
  return lineage(element)
    .slice(1, 4)
    .findLast((box) => /editor|codemirror|xterm/i.test(box.getAttribute('class') ?? '') && box.clientHeight > 24);
}

/** @param {Element} element @returns {boolean} Whether a person types into it. */
export function takesText(element) {
  if (Reflect.get(element, 'editContext')) return true;
  if (element instanceof HTMLInputElement) return FIELD_ROLES.has(nativeRole(element));
  return element instanceof HTMLTextAreaElement || (element instanceof HTMLElement && element.isContentEditable);
}

/** @param {Element} element @returns {boolean} */
export function isDisabled(element) {
  return is(selectDrawnBy(element) ?? element, ':disabled') || element.closest('[aria-disabled=true]') !== null;
}

/** @param {Element} element @param {string} role @returns {string[]} */
export function statesOf(element, role) {
  const input = element instanceof HTMLInputElement ? element : undefined;
  const checked = element.getAttribute('aria-checked');
  const expanded =
    element.localName === 'summary'
      ? String(element.parentElement?.hasAttribute('open'))
      : element.getAttribute('aria-expanded');
  const secretChoice = element instanceof HTMLOptionElement && secrecyOf(element.closest('select') ?? element) !== '';
  const states = {
    checked:
      TOGGLE_ROLES.has(role) &&
      (input && (checked === null || role !== 'switch') ? input.checked : checked === 'true'),
    mixed: input?.indeterminate || checked === 'mixed',
    selected: !secretChoice && is(element, 'option:checked,[aria-selected=true]'),
    pressed: element.getAttribute('aria-pressed') === 'true',
    expanded: expanded === 'true',
    collapsed: expanded === 'false',
    current: is(element, '[aria-current]:not([aria-current=false],[aria-current=""])'),
    disabled: isDisabled(element),
    readonly: is(element, 'input[readonly],textarea[readonly],[aria-readonly=true]'),
    required: is(element, ':required,[aria-required=true]'),
    invalid: is(element, ':user-invalid,[aria-invalid=true]'),
    sensitive: secrecyOf(element) !== '',
    draggable: element.getAttribute('draggable') === 'true',
  };
  const names = Object.entries(states)
    .filter(([, applies]) => applies)
    .map(([name]) => name);
  if (input && (input.type === 'file' || input.type in VALUE_FORMATS)) names.push(`type=${input.type}`);
  return names;
}

/** @param {Element} element @param {string} role @returns {string} */
export function valueOf(element, role) {
  if (takesText(element) || is(element, 'select,input[type=file]')) return shownValue(element);
  const select = role === 'combobox' && selectDrawnBy(element);
  if (select) return shownValue(select);
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) return String(element.value);
  const declared = element.getAttribute('aria-valuetext') ?? element.getAttribute('aria-valuenow');
  return declared ?? (FIELD_ROLES.has(role) && role !== 'listbox' ? collapse(contentName(element, element)) : '');
}

/** @type {Record<string, string>} Inputs that take a value in one format, and no typed text. */
export const VALUE_FORMATS = {
  color: '#rrggbb',
  date: 'YYYY-MM-DD',
  'datetime-local': 'YYYY-MM-DDThh:mm',
  month: 'YYYY-MM',
  range: 'a number in range',
  time: 'hh:mm',
  week: 'YYYY-Www',
};

/** @param {Element} element @returns {boolean} Whether it is a list to choose from, or the button that opens one. */
export function isChoice(element) {
  return ['combobox', 'listbox'].includes(roleOf(element)) || element.getAttribute('aria-haspopup') === 'listbox';
}
