// Accessible names. Asking Chromium would switch on its accessibility tree, which is slow on a large page.

import { callCache } from './cache.js';
import { collapse, flatChildren, holds, is, isElement, isFrame, referenced, scopeOf, SILENT_TAGS } from './dom.js';
import { selectDrawnBy } from './drawn-selects.js';
import { FIELD_ROLES, GROUP_ROLES, roleOf, takesText } from './roles.js';
import { FIELDS, shownValue, withoutPresentedSecrets } from './secrecy.js';
import { labelsOn } from './shapes.js';
import { isPopup, isRendered, isTextLegible, sightWithin, textBox } from './visibility.js';
import { MAX_DEPTH } from './walk.js';

const WRITTEN_NAME = /^(?=.{3})[A-Za-z][a-z]+([-_]*[A-Za-z][a-z]+)*$/;
/** A counter between signs, as in `:r1f:`, or a run of hexadecimal digits. */
const GENERATED_NAME = /[:«_]r_?[\da-z]{1,3}[:»_](?![a-z])|(?=[a-f]*\d)[\da-f]{8}/i;
const LAYOUT_WORD = /^(flex|grid|block|inline|relative|absolute|btn|icon|(items|justify|cursor|text|rounded|bg)\b)/;

/** @type {Map<Node, Map<Element, HTMLLabelElement[]>>} `element.labels` scans the document each time. */
const labelIndex = callCache();

/** @param {Element} control @returns {HTMLLabelElement[]} */
export function labelsOf(control) {
  if (!('labels' in control) && !control.localName.includes('-')) return [];
  const scope = scopeOf(control);
  let index = labelIndex.get(scope);
  if (!index) {
    index = Map.groupBy(scope.querySelectorAll('label'), (label) => /** @type {Element} */ (label.control ?? label));
    labelIndex.set(scope, index);
  }
  return index.get(control) ?? (scope instanceof ShadowRoot && is(control, FIELDS) ? labelsOf(scope.host) : []);
}

/** @param {Element} control @returns {HTMLLabelElement[]} */
function outermostLabels(control) {
  const labels = labelsOf(control);
  return labels.filter(
    (label) => isRendered(label) && !labels.some((other) => other !== label && holds(other, label)),
  );
}

/** @param {Element} element @param {string} role @returns {string} */
export function nameOf(element, role) {
  const select = role === 'combobox' && selectDrawnBy(element);
  if (select) return nameOf(select, role);
  // A map is not called by the name of one of its regions.
  const isMap = element.localName === 'svg' && element.querySelector(':scope > * > title') !== null;
  const fromContent = !FIELD_ROLES.has(role) && !GROUP_ROLES.has(role) && !isFrame(element) && !isMap;
  const name =
    collapse(
      referenced(element, 'aria-labelledby')
        .map((label) => labelText(label, element))
        .join(' '),
    ) ||
    collapse(element.getAttribute('aria-label')) ||
    collapse(
      outermostLabels(element)
        .map((label) => labelText(label, element))
        .join(' '),
    ) ||
    collapse(nativeName(element)) ||
    (fromContent ? collapse(contentName(element, element)) : '') ||
    collapse(labelsOn(element).map((label) => contentName(label, element)).join(' ')) ||
    collapse(element.getAttribute('title')) ||
    collapse(element.getAttribute('placeholder') ?? element.getAttribute('aria-placeholder'));
  return name && withoutPresentedSecrets(element, name);
}

/** @param {Element} label @param {Element} named @returns {string} */
function labelText(label, named) {
  if (label !== named && is(label, 'input,select,textarea')) return shownValue(label);
  return (
    collapse(label.getAttribute('aria-label')) ||
    nativeName(label) ||
    (isRendered(label) ? contentName(label, named) : (label.textContent ?? ''))
  );
}

/** @param {Element} element @returns {string} */
export function nativeName(element) {
  if (element instanceof HTMLInputElement) {
    if (element.type === 'image') return element.alt || element.value || element.title || 'Submit';
    if (element.type === 'file') return 'Choose File';
    if (element.type === 'submit') return element.getAttribute('value') ?? 'Submit';
    if (element.type === 'reset') return element.getAttribute('value') ?? 'Reset';
    return element.type === 'button' ? element.value : '';
  }
  if (element instanceof HTMLOptionElement) return element.label;
  if (element.localName === 'img' || element.localName === 'area') return element.getAttribute('alt') ?? '';
  if (element instanceof SVGElement) return element.querySelector(':scope > title')?.textContent ?? '';
  const caption = is(element, 'fieldset,table') && element.querySelector(':scope > legend, :scope > caption');
  return caption && isRendered(caption) ? contentName(caption, element) : '';
}

/**
 * @param {Element} element
 * @param {Element} named The element being named, which adds nothing to its own name.
 * @returns {string}
 */
export function contentName(element, named, depth = 0) {
  if (depth > MAX_DEPTH) return '';
  let text = '';
  let written = '';
  for (const child of flatChildren(element)) {
    let part = '';
    if (child instanceof Text) part = showsInName(child, element, named) ? child.data : '';
    else if (isElement(child) && child !== named) part = childName(child, named, depth + 1);
    text += part;
    if (!isElement(child) || !is(child, 'img,svg')) written += part;
  }
  // A picture often has the words beside it as its own name.
  if (text !== written && collapse(text) === collapse(`${written} ${written}`)) text = written;
  return generatedText(element, '::before') + text + generatedText(element, '::after');
}

/**
 * @param {Text} text
 * @param {Element} parent
 * @param {Element} named
 * @returns {boolean} Only a real control has words for screen readers alone.
 */
function showsInName(text, parent, named) {
  if (text.data.trim() === '' || roleOf(named) !== '') return true;
  return isTextLegible(textBox(text), parent, getComputedStyle(parent), sightWithin(parent));
}

/** @param {Element} child @param {Element} named @param {number} depth @returns {string} */
function childName(child, named, depth) {
  if (SILENT_TAGS.has(child.localName) || is(child, '[aria-hidden=true],[role=group],[role=menu],[role=listbox]'))
    return '';
  const style = getComputedStyle(child);
  const { display } = style;
  if (display === 'none' || style.visibility !== 'visible') return '';
  if (style.position === 'absolute' && isPopup(style, child.getBoundingClientRect())) return '';
  if (child.localName === 'br') return ' ';
  if (takesText(child) || child.localName === 'select') return ` ${shownValue(child)} `;
  const own = collapse(child.getAttribute('aria-label')) || nativeName(child);
  if (own) return ` ${own} `;
  const text = contentName(child, named, depth) || (is(child, 'img,svg') ? (child.getAttribute('title') ?? '') : '');
  return display === 'inline' || display === 'contents' ? text : ` ${text} `;
}

/**
 * @param {Element} element
 * @param {string} pseudo
 * @returns {string} Text that a style sheet adds, without icon-font glyphs.
 */
function generatedText(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  if (!style.content.startsWith('"') || style.display === 'none' || style.visibility !== 'visible') return '';
  const text = (/"([^"]*)"$/.exec(style.content)?.[1] ?? '').replace(/\p{Co}|\\[0-9a-f]+ ?/gu, '');
  return style.display === 'inline' ? text : ` ${text} `;
}

/**
 * @param {Element} element
 * @returns {string | undefined} A tooltip, an icon's name, a field's name or a link's path.
 */
export function hintFor(element) {
  const select = selectDrawnBy(element);
  if (select) return hintFor(select);
  if (is(element, 'input,select,textarea')) {
    const [name, id] = [element.getAttribute('name'), element.getAttribute('id') ?? ''];
    if (name && !GENERATED_NAME.test(name)) return name;
    return id && !GENERATED_NAME.test(id) && !/\d/.test(id) ? id : undefined;
  }
  if (collapse(element.textContent) !== '') return undefined;
  const parts = [element, ...[...element.querySelectorAll('*')].slice(0, 5)];
  const attributes = parts.flatMap((part) => [...part.attributes]);
  const tooltip = attributes.find(({ name, value }) => /title|tooltip|^aria-label$/.test(name) && value.length > 1);
  const icons = attributes
    .filter(({ name }) => name === 'class' || name === 'data-icon')
    .flatMap(({ value }) => [
      ...value.matchAll(/(?:icon|\bfa|\bbi|\bmdi|lucide)-(?!solid|regular|fw\b|lg\b|sm\b)([a-z][a-z-]+)/g),
    ]);
  const named = attributes
    .find(({ name, value }) => name === 'data-testid' && value.endsWith('Icon'))
    ?.value.slice(0, -'Icon'.length);
  return (
    tooltip?.value ??
    icons.at(-1)?.[1] ??
    named ??
    (element instanceof HTMLAnchorElement && element.pathname ? element.pathname : wordInMarkup(parts))
  );
}

/** @param {Element[]} parts @returns {string | undefined} A sprite, picture, id or class that a person named. */
function wordInMarkup(parts) {
  const valuesOf = (/** @type {string[]} */ ...names) =>
    parts.flatMap((part) => names.flatMap((name) => part.getAttribute(name) ?? []));
  const pictures = valuesOf('href', 'xlink:href', 'src').map((address) => /[#/]([\w-]+)(\.\w+)?$/.exec(address)?.[1]);
  const values = valuesOf('data-name', 'data-color', 'data-action', 'data-command');
  const words = [...pictures, ...values, ...valuesOf('id', 'class').flatMap((value) => value.split(/\s+/))];
  const written = words.find((word) => word !== undefined && WRITTEN_NAME.test(word) && !LAYOUT_WORD.test(word));
  // A map calls its regions by their codes.
  return written ?? (parts[0] instanceof SVGGeometryElement ? /^[A-Z-]{2,6}$/.exec(parts[0].id)?.[0] : undefined);
}
