// Reads what a question must say about a control: the sums around it, its row, the ticked rows, its form's entries.

import { headingAbove, nearestGroup } from './control.js';
import { DIALOGS, isSmall, visibleText } from './describe.js';
import { collapse, flatClosest, flatText, holds, is, isElement, lineage, referenced, scopeOf } from './dom.js';
import { captionOf } from './entries.js';
import { fieldsAround, formOf } from './forms.js';
import { designation } from './lines.js';
import { ids, Refusal } from './registry.js';
import { takesText } from './roles.js';
import {
  isRepeated,
  MENUS,
  nameOfRow,
  piecesOf,
  precedes,
  rowOf,
  shownPiece,
  tickedItems,
  tickedRows,
} from './rows.js';
import { FIELDS, shownValue, withoutPresentedSecrets } from './secrecy.js';
import { isRendered } from './visibility.js';
/** @import { Piece } from './rows.js' */

/** Laying out the text of a larger box would keep the operator waiting. */
const MOST_ELEMENTS = 8000;
const LONGEST_TEXT = 100_000;
const LONGEST_CONTEXT = 160;
const LONGEST_VALUE = 60;
const WORDS = /\p{L}/u;
const CONTEXT_LEVELS = 7;
const NAMED_ROWS = 20;
const MOST_BUTTONS = 100;
const BUTTONS = 'button,[role=button],input[type=submit],input[type=button]';
const NOT_THINGS = 'html,body,button,[role=button],[aria-haspopup]';
/** What a script marks as selected without telling assistive technology. */
const SELECTED = '[class*=selected i]:not([class*=unselected i],[class*=deselected i],[class*=not-selected i])';

/** @type {WeakRef<Element> | undefined} The last target outside a menu: what a context menu or a key is about. */
let pointed;

/** @param {Element} element */
export function notePointed(element) {
  if (!flatClosest(element, MENUS)) pointed = new WeakRef(element);
}

/** @returns {Element | undefined} */
function lastPointed() {
  const element = pointed?.deref();
  return element?.isConnected ? element : undefined;
}

/** @param {{id: number, by_key?: boolean}} request `by_key` for a key that acts on the selection. */
export function surroundings({ id, by_key }) {
  const element = ids.find(id);
  if (!element || !isElement(element)) throw new Refusal('element_stale', 'The element is no longer in the page');
  const form = formOf(element);
  const entries = fieldsAround(form, form ?? nearestGroup(element), FIELDS)
    .filter((field) => takesText(field) || is(field, 'select,:checked'))
    .map((field) => ({ caption: captionOf(field) || field.getAttribute('name'), value: shownValue(field) }));
  const menu = flatClosest(element, MENUS);
  const owner = (menu ? openerOf(menu) : by_key && selectionWithin(element)) || element;
  // A key or a context menu may be about something that is in no row, such as a node of a diagram.
  const isThing = (by_key || (menu && !holds(menu, owner))) && !is(owner, NOT_THINGS);
  const row = rowOf(owner) ?? rowOfFields(owner) ?? (isThing ? owner : undefined);
  const selected = tickedRows(owner);
  const ticked = selected.length === 0 && row && (menu || by_key) ? selectedBeside(row) : selected;
  // A key, or the menu of a selected row, acts on all that is selected.
  const isOneOfMany = ticked.length > 1 && (by_key || (menu && row && ticked.includes(row)));
  return {
    around: textsAround(element),
    entries,
    ticked: ticked.slice(0, NAMED_ROWS).map((each) => tellingName(each)),
    ticked_count: ticked.length,
    boxes: ticked.length === 0 ? tickedItems(owner).map((each) => tellingName(each)) : [],
    struck: struckTexts(element),
    row: row && !isOneOfMany ? tellingName(row, by_key ? undefined : element) || designation(row).name : '',
    context: contextOf(owner),
    others: otherButtons(element),
  };
}

/** @param {Element} control @returns {Element | undefined} Its row, in a table whose rows hold only fields. */
function rowOfFields(control) {
  const row = flatClosest(control, 'tr,[role=row]');
  return row && isSmall(row) && isRepeated(control, row) && valuesIn(row).length > 0 ? row : undefined;
}

/** @param {Element} row @returns {string[]} */
function valuesIn(row) {
  const fields = [...row.querySelectorAll(FIELDS)].filter((field) => takesText(field) || is(field, 'select'));
  return fields.filter(isRendered).flatMap((field) => collapse(shownValue(field)).slice(0, LONGEST_VALUE) || []);
}

/**
 * @param {Element} row
 * @param {Element} [control]
 * @returns {string} Its name. Figures alone tell a person little, so its first words or entries follow them.
 */
function tellingName(row, control) {
  const name = nameOfRow(row, control);
  if (WORDS.test(name)) return name;
  const texts = piecesOf(row, control, `a,label,${BUTTONS}`).map(shownPiece);
  const worded = [...valuesIn(row), ...texts].filter((text) => WORDS.test(text));
  return [name, ...worded.slice(0, 2)].filter(Boolean).join(' · ');
}

/** @param {Element} control @returns {string[]} The words of the other buttons of its dialog, or else of its page. */
function otherButtons(control) {
  const dialog = flatClosest(control, DIALOGS);
  const buttons = (dialog ?? scopeOf(control)).querySelectorAll(dialog ? `${BUTTONS},a[href]` : BUTTONS);
  return [...buttons]
    .filter((button) => !holds(button, control) && !holds(control, button) && button.checkVisibility())
    .slice(0, MOST_BUTTONS)
    .map((button) => designation(button).name);
}

/** @param {Element} control @returns {string[]} The figures of its page that are struck through. */
function struckTexts(control) {
  return [...scopeOf(control).querySelectorAll('s,del,strike,span')]
    .slice(0, MOST_ELEMENTS)
    .filter((part) => /^\D{0,8}\d.{0,20}$/.test(collapse(part.textContent)))
    .filter((part) => getComputedStyle(part).textDecorationLine.includes('line-through'))
    .map((part) => collapse(part.textContent));
}

/** @param {Element} menu @returns {Element | undefined} */
function openerOf(menu) {
  if (rowOf(menu)) return menu;
  return referenced(menu, 'aria-labelledby').find((label) => !holds(menu, label)) ?? lastPointed();
}

/** @param {Element} focused @returns {Element | undefined} What is selected there, or else was last pressed there. */
function selectionWithin(focused) {
  const last = lastPointed();
  if (rowOf(focused)) return undefined;
  const marked = [...focused.querySelectorAll(`[aria-selected=true]:not([role=tab]),${SELECTED}`)];
  return marked.find((each) => last && holds(each, last)) ?? (last !== focused ? last : undefined) ?? marked[0];
}

/** @param {Element} row @returns {Element[]} */
function selectedBeside(row) {
  return is(row, SELECTED) ? [...(row.parentElement?.querySelectorAll(`:scope > ${SELECTED}`) ?? [])] : [];
}

/**
 * @param {Element} element
 * @returns {string[]} Its text, then each box's around it. The sums of other rows say nothing about its own.
 */
function textsAround(element) {
  const [boxes, row] = [lineage(element), rowOf(element)];
  return boxes
    .slice(0, row && isRepeated(element, row) ? boxes.indexOf(row) + 1 : undefined)
    .filter((box) => box.getElementsByTagName('*').length < MOST_ELEMENTS && !is(box, FIELDS))
    .map((box) => withoutPresentedSecrets(box, flatText(box).slice(0, LONGEST_TEXT)));
}

/** @param {Element} control @returns {string} Its dialog's question; or the text that leads to it; or its heading. */
function contextOf(control) {
  const dialog = flatClosest(control, DIALOGS);
  if (dialog) return sentenceOf(piecesOf(dialog, control));
  for (const box of lineage(control).slice(1, CONTEXT_LEVELS).filter(isSmall)) {
    // The captions and choices of a form's fields say nothing about the act.
    const fields = [...box.querySelectorAll(FIELDS)].filter((field) => !is(field, BUTTONS) && isRendered(field));
    if (fields.length > 1) break;
    const leading = sentenceOf(piecesOf(box, control).filter(({ node }) => precedes(node, control)));
    if (leading) return leading;
  }
  return headingsOver(control);
}

/** @param {Element} control @returns {string} Its heading. A legend names only a part, so the form's comes first. */
function headingsOver(control) {
  const nearest = headingAbove(control);
  const form = nearest?.localName === 'legend' ? nearest.closest('form') : null;
  const texts = [form && headingAbove(form), nearest].map((heading) => visibleText(heading, LONGEST_CONTEXT));
  return texts.filter(Boolean).join(' · ');
}

/** @param {Piece[]} pieces @returns {string} Their start, without captions and links that lead elsewhere. */
function sentenceOf(pieces) {
  let sentence = '';
  for (const piece of pieces) {
    const isAside = piece.node.parentElement?.closest('label,nav,a:not(p a, :is(h1,h2,h3) a)');
    if (!isAside && sentence.length < LONGEST_CONTEXT) sentence += ` ${shownPiece(piece)}`;
  }
  return sentence.trim().replace(/ ([?.,])/g, '$1');
}
