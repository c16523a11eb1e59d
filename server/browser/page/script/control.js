// Gathers what a gesture is judged by: the control's words, its markup, its place and the text around it.

import { isClickable } from './clickable.js';
import { DIALOGS, HEADINGS, isSmall, visibleText } from './describe.js';
import { childrenOf, collapse, flatAll, flatClosest, flatText, holds, is, lineage, scopeOf } from './dom.js';
import { classesAround, DOCUMENT, fieldFacts } from './entries.js';
import { fieldsAround, formFields, formOf } from './forms.js';
import { itemText } from './items.js';
import { designation, LONGEST_CLICKABLE_NAME } from './lines.js';
import { CONTROL_ROLES, CONTROLS, roleOf, takesText } from './roles.js';
import { isRepeated, MENUS, piecesOf, precedes, rowOf } from './rows.js';
import { FIELDS, rawValue, secrecyOf, withoutPresentedSecrets } from './secrecy.js';
import { isRendered } from './visibility.js';
import { LONG_LIST } from './walk.js';

const NEARBY_CHARS = 1500;
const NARROWEST_ROW_PX = 400;
const ICONS = 'i,[class*=icon i],[class*=symbols],[aria-hidden=true]';
/** Attributes by which a link is sent or confirmed by a script. */
const SCRIPTING = /^(onclick|(data-)?hx-(post|put|patch|delete)|data-(turbo-|ajax-)?(method|post|confirm|remote))$/;
const NAMES_AN_ICON = /^(class|data-icon|data-testid|src|(xlink:)?href)$/;

/**
 * @param {Element} target What the gesture is made on.
 * @param {Element} element What it presses: the target, or the button that Enter stands for.
 * @param {boolean} submits
 */
export function controlFacts(target, element, submits) {
  const { role, name } = designation(element);
  const [form, dialog, row] = [formOf(element), flatClosest(element, DIALOGS), rowOf(element)];
  const group = form ?? dialog ?? nearestGroup(element);
  const inputs = fieldsAround(form, group, 'input,select').slice(0, LONG_LIST);
  const link = flatClosest(element, 'a[href]');
  const ownGroup = form && itemText(form) === '' ? nearestGroup(form) : group;
  return {
    role,
    name,
    text: is(element, FIELDS) ? '' : visibleText(element, LONGEST_CLICKABLE_NAME),
    lead: CONTROL_ROLES.has(role) ? '' : leadOf(element),
    ...markupOf(element),
    containers: classesAround(element),
    tooltip: withoutPresentedSecrets(element, collapse(element.getAttribute('title'))),
    has_popup: is(element, '[aria-haspopup]:not([aria-haspopup=false]),[aria-expanded=false],[role=menubar] > *'),
    plain_heading: role === 'heading' && isPlain(element),
    href: link instanceof HTMLAnchorElement ? link.href : '',
    scripted: link ? isScripted(link) : false,
    place: link ? placeOf(link, row) : '',
    submits,
    ...(form && destinationOf(form, element)),
    has_card_field: inputs.some((input) => secrecyOf(input) === 'card'),
    has_new_password: inputs.some((input) => mayHoldPassword(input) && secrecyOf(input) === 'new_password'),
    heading: visibleText(headingAbove(element), LONGEST_CLICKABLE_NAME),
    dialog: visibleText(dialog, NEARBY_CHARS),
    nearby: nearbyText(row && !(form && holds(row, form) && ownGroup === form) ? row : ownGroup, element),
    preamble: form && submits ? preambleOf(form) : '',
    in_row: row !== undefined,
    ...fieldFacts(target, element, submits),
    document: DOCUMENT,
    path: location.pathname + (/^#!?\//.test(location.hash) ? location.hash.split('?')[0] : ''),
    language: flatClosest(element, '[lang]')?.getAttribute('lang') ?? '',
  };
}

/**
 * @param {Element} part
 * @returns {Element | undefined} The clickable box whose label it is a part of, as a subtitle is of its card.
 *   A box that holds other things to click is a row, whose words are no label.
 */
export function labelledBox(part) {
  if (CONTROL_ROLES.has(roleOf(part))) return undefined;
  const isBrief = (/** @type {Element} */ outer) =>
    isSmall(outer) && collapse(outer.textContent).length <= LONGEST_CLICKABLE_NAME;
  const box = lineage(part).find((outer) => !isBrief(outer) || isClickable(outer));
  if (!box || box === part || !isBrief(box)) return undefined;
  return flatAll(box, '*').some((inner) => is(inner, CONTROLS) || isClickable(inner)) ? undefined : box;
}

/** @param {Element} input @returns {boolean} False if it is empty, or shows a small number such as a count of days. */
function mayHoldPassword(input) {
  return is(input, '[type=password]') ? rawValue(input) !== '' : !/^\d{0,3}$/.test(rawValue(input));
}

/** @param {Element} link @returns {boolean} The click handler of a folder in a tree only opens the folder. */
function isScripted(link) {
  const isFolder = is(link, '[role=treeitem] > a:first-of-type');
  return link.getAttributeNames().some((name) => SCRIPTING.test(name) && !(isFolder && name === 'onclick'));
}

/** @param {Element} form @returns {string} The text just before it, back to a heading or another control. */
function preambleOf(form) {
  const first = lineage(form)
    .slice(0, 3)
    .find((box) => box.previousElementSibling);
  const texts = [];
  for (let before = first?.previousElementSibling; before && texts.length < 2; before = before.previousElementSibling) {
    if (is(before, `form,button,${HEADINGS}`) || !isSmall(before) || before.querySelector(`button,${FIELDS}`)) break;
    texts.unshift(visibleText(before, NEARBY_CHARS));
  }
  return texts.join(' ');
}

/** @param {Element} element @returns {boolean} Whether nothing suggests that a click on it does anything. */
function isPlain(element) {
  if (flatClosest(element, CONTROLS) || getComputedStyle(element).cursor === 'pointer') return false;
  return ![...lineage(element).slice(0, 3), ...element.children].some(isClickable);
}

/** @param {HTMLFormElement} form @param {Element} submitter */
function destinationOf(form, submitter) {
  const action = submitter.getAttribute('formaction') ?? form.getAttribute('action') ?? '';
  return {
    form_action: URL.parse(action, action ? document.baseURI : location.href)?.href ?? '',
    form_method: (submitter.getAttribute('formmethod') ?? form.getAttribute('method') ?? 'get').toUpperCase(),
    form_fields: formFields(form, submitter),
  };
}

/**
 * @param {Element} link
 * @param {Element | undefined} row
 * @returns {string} A risk.LinkPlace.
 */
function placeOf(link, row) {
  if (flatClosest(link, HEADINGS) || link.querySelector(HEADINGS)) return 'title';
  if (flatClosest(link, MENUS)) return 'command';
  const words = collapse(link.textContent);
  if (!row) {
    const sentence = collapse(link.closest('p,blockquote')?.textContent);
    const isOnlyCell = link.closest('tr')?.querySelector('[type=checkbox]');
    return isOnlyCell ? 'title' : sentence.length > words.length ? 'listed' : '';
  }
  const others = piecesOf(row, link);
  const echoes = others.some(({ text }) => text.length > 3 && words.includes(text));
  if (echoes || isRepeated(link, row)) return 'command';
  const isFirst = others
    .filter(({ text }) => /\p{L}{2}/u.test(text))
    .every(({ node }) => precedes(link, node));
  return isFirst ? 'title' : 'listed';
}

/**
 * @param {Element} group
 * @param {Element} element
 * @returns {string} Without the other buttons, which offer other acts.
 */
function nearbyText(group, element) {
  if (!isSmall(group)) return '';
  const others = [...group.querySelectorAll('button')].filter(
    (button) => button !== element && button.checkVisibility(),
  );
  return others.reduce(
    (text, button) => text.replace(collapse(button.innerText), ''),
    visibleText(group, NEARBY_CHARS),
  );
}

/**
 * @param {Element} element
 * @returns {string} The first part of a wide row among others, such as a message's sender; else ''.
 */
function leadOf(element) {
  const hasTwin = [element.previousElementSibling, element.nextElementSibling].some(
    (other) =>
      other?.localName === element.localName &&
      other.childElementCount > 1 &&
      getComputedStyle(other).cursor === getComputedStyle(element).cursor,
  );
  if (!hasTwin || element.getBoundingClientRect().width < NARROWEST_ROW_PX) return '';
  const parts = childrenOf(element)
    .filter((part) => !is(part, ICONS) && !part.querySelector(ICONS))
    .map((part) => visibleText(part, LONGEST_CLICKABLE_NAME));
  const worded = parts.filter((text) => /\p{L}{2}/u.test(text));
  return worded.length > 1 && collapse(element.textContent).startsWith(worded[0]) ? worded[0] : '';
}

/** @param {Element} element @returns {Element} The nearest ancestor that holds more than buttons. */
export function nearestGroup(element) {
  const own = collapse(flatText(element));
  return (
    lineage(element)
      .slice(1)
      .find(
        (ancestor) => !['', own].includes(collapse(itemText(ancestor))) || flatAll(ancestor, 'input').length > 0,
      ) ?? element
  );
}

/**
 * @param {Element} element
 * @returns {Element | undefined} The last heading before it, unless that belongs to another item or dialog.
 */
export function headingAbove(element) {
  const boxes = lineage(element);
  for (const ancestor of boxes.slice(1)) {
    const place = boxes.find((box) => scopeOf(box) === scopeOf(ancestor)) ?? element;
    const heading = [...ancestor.querySelectorAll(HEADINGS)].findLast(
      (candidate) =>
        candidate.compareDocumentPosition(place) & Node.DOCUMENT_POSITION_FOLLOWING &&
        isRendered(candidate) &&
        holds(
          candidate.closest(`${DIALOGS},fieldset,form,section,li,article,nav,aside`) ?? ancestor.getRootNode(),
          place,
        ),
    );
    if (heading || is(ancestor, DIALOGS)) return heading;
  }
  return undefined;
}

/**
 * @param {Element} element
 * @returns {{classes: string[], hints: string[]}} What the markup calls it and its icon; and its other attributes.
 */
function markupOf(element) {
  const icons = [...element.querySelectorAll('i,svg,use,img,span[class],[data-icon]')].slice(0, 6);
  const attributes = [element, ...icons].flatMap((part) =>
    [...part.attributes].filter(
      ({ name, value }) =>
        value !== '' &&
        value.length < 200 &&
        (/^(id|class|name|title|alt|data-.*)$/.test(name) ||
          (name === 'value' && !takesText(part)) ||
          (part !== element && NAMES_AN_ICON.test(name))),
    ),
  );
  return {
    classes: attributes.filter(({ name }) => NAMES_AN_ICON.test(name)).map(({ value }) => value),
    hints: attributes.filter(({ name }) => !NAMES_AN_ICON.test(name)).map(({ value }) => value),
  };
}
