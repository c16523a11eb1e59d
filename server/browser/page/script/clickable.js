// What responds to a pointer without being a control: by its markup, its cursor, its listeners or its place in a list.

import { oncePerCall } from './cache.js';
import { childrenOf, collapse, flatParent, is, PHRASING_TAGS, setOf, shadowOf } from './dom.js';
import { LONGEST_CLICKABLE_NAME } from './lines.js';
import { listenersOf, listensFor } from './listeners.js';
import { CODE_EDITORS, CONTROLS, GROUP_ROLES, roleOf } from './roles.js';
import { isScrollPane } from './visibility.js';

/**
 * @typedef {object} Surroundings
 * @property {CSSStyleDeclaration} style The parent's.
 * @property {Element} [control] The marked thing that the element lies in.
 * @property {boolean} [quiet]
 * @property {boolean} [linked]
 * @property {boolean} [popup]
 */

const CLICKS = ['click', 'dblclick', 'contextmenu', 'auxclick'];
const PRESSES = ['mousedown', 'pointerdown', 'mouseup', 'pointerup', 'dragstart'];
const POINTER_EVENTS = [...CLICKS, ...PRESSES];
const DROPS = ['drop', 'dragover'];
const INVITING_CURSOR = /^(pointer|grab|move|help|context-menu|crosshair|cell|copy|zoom-|all-scroll|.*-resize)/;
const DECLARED = `[onclick],[ondblclick],[oncontextmenu],[onmouseover],[onmouseenter],[draggable=true],[aria-haspopup],
  [role=gridcell][tabindex]`;
/** A script moves the focus to these so that they are read out, not because they do anything. */
const FOCUSED_FOR_READING = setOf('heading img');
/** A framework's root listens for every event, on behalf of all that it draws. */
const MOST_OWN_LISTENERS = 24;
/** The classes of things that a listener on the document may work, which nothing else gives away. */
const HANDLE = /(?:^|[\s_-])(?:handle|thumb|knob|grip)(?:$|[\s_])/i;
const DROP_ZONE = /droppable|drop[_-]?(?:zone|area|target)(?:$|\s)|ui-sortable(?!-)/i;
const LARGEST_ICON_PX = 48;
const SMALLEST_ICON_PX = 4;

/** @param {Element} element @returns {boolean} For an element met outside a walk. */
export function isClickable(element) {
  const style = getComputedStyle(flatParent(element) ?? element);
  return invitesClick(element, { style }, getComputedStyle(element));
}

/** @param {Element} element @param {Surroundings} outer @param {CSSStyleDeclaration} style @returns {boolean} */
export function invitesClick(element, outer, style) {
  if (element === document.body || element === document.documentElement) return false;
  if (wrapsOneControl(element)) return false;
  if (element.hasAttributes() && is(element, DECLARED) && !is(element, 'ul,ol,table,tbody')) return true;
  const { cursor } = style;
  const hasOwnCursor = cursor !== outer.style.cursor && INVITING_CURSOR.test(cursor);
  if (outer.quiet || outer.linked) return isSeparatePart(element, outer.control, hasOwnCursor);
  if (hasOwnCursor || (outer.popup && cursor === 'pointer' && isTextBlock(element))) return true;
  if (outer.control && isSeparatePart(element, outer.control, false)) return true;
  if (outer.control && isButtonOrLink(outer.control)) return false;
  const showsSigns =
    isFocusable(element) ||
    (['a', 'canvas'].includes(element.localName) && !is(element, 'a[name],a[id]') && isLeaf(element)) ||
    answersPointer(element) ||
    isItemOfActiveList(element) ||
    isShapeOfActiveDrawing(element) ||
    (!outer.control && isActiveIcon(element));
  return showsSigns && style.pointerEvents !== 'none' && !isScrollPane(element, style) && !element.closest(CODE_EDITORS);
}

/** @param {Element} element @returns {boolean} Whether it is a custom element that only dresses a control. */
function wrapsOneControl(element) {
  return shadowOf(element)?.querySelectorAll(CONTROLS).length === 1 && element.querySelector(CONTROLS) === null;
}

/** @param {Element} control @returns {boolean} */
function isButtonOrLink(control) {
  return ['button', 'link'].includes(roleOf(control));
}

/** @param {Element} element @returns {boolean} */
function isFocusable(element) {
  const index = element.getAttribute('tabindex');
  if (index === null || GROUP_ROLES.has(roleOf(element))) return false;
  return index === '0' || (!FOCUSED_FOR_READING.has(roleOf(element)) && isLeaf(element) && !holdsList(element));
}

/** @param {Element} element @returns {boolean} Whether it is one thing: short, and with no control inside. */
function isLeaf(element) {
  return (
    element.querySelector(`${CONTROLS},iframe,canvas,table`) === null &&
    collapse(element.textContent).length <= LONGEST_CLICKABLE_NAME
  );
}

/** @param {Element} element @param {Element | null} other @returns {boolean} */
function isAlike(element, other) {
  return other?.localName === element.localName && other.classList.item(0) === element.classList.item(0);
}

/** @param {Element} element @returns {boolean} Whether it is one of several blocks that are built alike. */
function isListItem(element) {
  if (is(element, 'li,tr,[role=row],[role=listitem]')) return true;
  const hasTwin = isAlike(element, element.previousElementSibling) || isAlike(element, element.nextElementSibling);
  return hasTwin && !is(element, 'p,br,td,th,b,i:empty,em,strong,tspan,path') && collapse(element.textContent) !== '';
}

/** @param {Element} element @returns {boolean} */
function holdsList(element) {
  return element.querySelector('li,tr') !== null || childrenOf(element).slice(0, 3).some(isListItem);
}

/** @param {Element} element @param {string[]} types @returns {boolean} */
function hasOwnListener(element, types) {
  return listensFor(element, types) && new Set(listenersOf(element)).size <= MOST_OWN_LISTENERS;
}

/** @param {Element} element @returns {boolean} Whether it listens for itself, and not on behalf of what it holds. */
function answersPointer(element) {
  if (!hasOwnListener(element, POINTER_EVENTS) || is(element, 'label,form,main,dialog,[role=dialog]')) return false;
  if (is(element, 'tr,[role=row]')) return true;
  // Where every cell can be edited, a mark on each would double the table. Its words reach it.
  const neighbours = is(element, 'td') ? [element.previousElementSibling, element.nextElementSibling] : [];
  const isOneOfMany = neighbours.some((cell) => cell !== null && hasOwnListener(cell, POINTER_EVENTS));
  if (isOneOfMany && collapse(element.textContent) !== '') return false;
  return isLeaf(element) && (isListItem(element) || !holdsList(element));
}

/** @param {Element} element @returns {boolean} Whether its list listens for it, as file browsers and sorters do. */
function isItemOfActiveList(element) {
  const parent = element.parentElement;
  const list = parent?.localName === 'tbody' && !listensFor(parent, POINTER_EVENTS) ? parent.parentElement : parent;
  if (!list || list === document.body || !hasOwnListener(list, POINTER_EVENTS) || !isListItem(element)) return false;
  if (!is(element, 'li,tr') && isListItem(list) && isLeaf(list)) return false;
  const canBeSorted = listensFor(list, DROPS) || is(list, '[class*=sortable]');
  return canBeSorted || (isLeaf(element) && !element.querySelector('[tabindex]'));
}

/** @param {Element} element @returns {boolean} Whether it is a part of a drawing that has a tooltip. */
export function isTitledShape(element) {
  return element instanceof SVGElement && is(element, ':not(svg):has(> title)');
}

/** @param {Element} element @returns {boolean} Whether it has a name, and its drawing listens for it, as a map does. */
function isShapeOfActiveDrawing(element) {
  if (!(element instanceof SVGGeometryElement)) return false;
  if (!isTitledShape(element) && !is(element, '[aria-label],[data-name],[id]')) return false;
  const drawing = element.ownerSVGElement;
  return (
    drawing !== null &&
    drawing.clientWidth > LARGEST_ICON_PX &&
    [element.parentElement, drawing].some((box) => box !== null && hasOwnListener(box, CLICKS))
  );
}

/** @param {Element} element @returns {boolean} Whether it is small and has no words. */
function isIcon(element) {
  const isSimple = element.childElementCount <= 3 && !element.firstElementChild?.firstElementChild?.firstElementChild;
  if (!isSimple || /[\p{L}\p{N}]/u.test(element.textContent ?? '')) return false;
  const { width, height } = element.getBoundingClientRect();
  return Math.max(width, height) <= LARGEST_ICON_PX && Math.min(width, height) >= SMALLEST_ICON_PX;
}

/** @param {Element} element @returns {boolean} No name would reach it, so a weaker sign is enough for a mark. */
function isActiveIcon(element) {
  if (!isIcon(element) || element.querySelector(CONTROLS) || element.closest('td,svg svg,svg g')) return false;
  if (HANDLE.test(element.getAttribute('class') ?? '')) return true;
  const selector = hoverCursorSelector();
  return (is(element, '[title]:not(img)') && !element.closest('label')) || (selector !== '' && is(element, selector));
}

/**
 * @param {Element} element
 * @param {Element | undefined} control
 * @param {boolean} hasOwnCursor
 * @returns {boolean} Whether it does something else than the control around it: a tab's cross, a node's port.
 */
function isSeparatePart(element, control, hasOwnCursor) {
  if (!control || is(control, 'a[href],button,label,summary') || element.querySelector(CONTROLS)) return false;
  const text = collapse(element.textContent);
  const isWhole = text === collapse(control.textContent) && (text !== '' || control.childElementCount < 2);
  if (isWhole) return false;
  if (hasOwnListener(element, POINTER_EVENTS)) return isLeaf(element);
  if (isShapeOfActiveDrawing(element)) return true;
  if (!isIcon(element) || isButtonOrLink(control)) return false;
  const isAmongIcons =
    !(element.parentElement instanceof SVGElement) &&
    (collapse(element.parentElement?.textContent) === '' || isAmongOtherIcons(element) || isRowOfSigns(control)) &&
    [element.previousElementSibling, element.nextElementSibling].some((other) => other !== null && isIcon(other));
  return hasOwnCursor || is(element, '[title]:not(img)') || (isAmongIcons && roleOf(control) === '');
}

/** @param {Element} control @returns {boolean} Whether it holds signs and nothing else, as a rating to give does. */
function isRowOfSigns(control) {
  return control.childElementCount > 2 && !/[\p{L}\p{N}]/u.test(control.textContent ?? '');
}

/** @param {Element} icon @returns {boolean} Tells different icons from a rating's stars, and from a menu's arrow. */
function isAmongOtherIcons(icon) {
  const kinds = childrenOf(icon.parentElement).filter(isIcon).map((each) => each.getAttribute('class') ?? '');
  return new Set(kinds).size === kinds.length && !kinds.some((kind) => /caret|chevron|triangle|arrow/i.test(kind));
}

/** @param {Element} element @returns {boolean} Whether it has text, and no block or control beneath it has. */
function isTextBlock(element) {
  return (
    collapse(element.textContent) !== '' &&
    !element.querySelector('button,a[href],[role=button],input') &&
    childrenOf(element).every(
      (child) =>
        PHRASING_TAGS.has(child.localName) ||
        collapse(child.textContent) === '' ||
        getComputedStyle(child).display.startsWith('inline'),
    )
  );
}

/** @type {WeakMap<CSSStyleSheet, string[]>} */
const hoverSelectors = new WeakMap();

/** Matches what gets a pointer cursor only while it is hovered. */
const hoverCursorSelector = oncePerCall(() => {
  const selectors = [...document.styleSheets].flatMap((sheet) => {
    if (!hoverSelectors.has(sheet)) hoverSelectors.set(sheet, readHoverSelectors(sheet));
    return hoverSelectors.get(sheet) ?? [];
  });
  return selectors.length > 0 ? `:is(${selectors.join()})` : '';
});

/** @param {CSSStyleSheet | CSSGroupingRule} group @returns {string[]} */
function readHoverSelectors(group) {
  try {
    return [...group.cssRules].flatMap((rule) => {
      if (!(rule instanceof CSSStyleRule)) return rule instanceof CSSGroupingRule ? readHoverSelectors(rule) : [];
      const selector = rule.selectorText;
      return selector.includes(':hover') && rule.style.cursor === 'pointer' ? [selector.replaceAll(':hover', '')] : [];
    });
  } catch {
    return []; // A sheet of another origin cannot be read.
  }
}

/** @param {Element} element @returns {boolean} Whether a script waits for something to be dropped on it. */
export function takesDrops(element) {
  if (element === document.body || element === document.documentElement) return false;
  const isZone = hasOwnListener(element, DROPS) || DROP_ZONE.test(element.getAttribute('class') ?? '');
  return isZone && !element.closest(CODE_EDITORS) && !element.querySelector('main,[role=main]');
}
