// Lists what a name may stand for. The server chooses among them, after it has masked their texts.

import { isClickable, isTitledShape } from './clickable.js';
import { currentIdentity, DIALOGS, isSmall } from './describe.js';
import {
  childrenOf, collapse, elementAt, flatAll, flatChildren, focusedElement, holds, is, isElement, isFrame, lineage,
} from './dom.js';
import { drawingOf } from './drawn-selects.js';
import { designation } from './lines.js';
import { watchMessages } from './messages.js';
import { contentName, hintFor, labelsOf, nameOf } from './names.js';
import { linesOf, Occurrences } from './occurrences.js';
import { cellsUnder, linkOver, namelessBeside, namesOfFramedEditor, toggleBeside } from './owners.js';
import { ids, marks, Refusal } from './registry.js';
import { CODE_EDITORS, CONTROL_ROLES, CONTROLS, FIELD_ROLES, isChoice, isDisabled, roleOf, takesText } from './roles.js';
import { collectSecrets, FIELDS, shownValue, withoutPresentedSecrets } from './secrecy.js';
import { pictureOf, shapeUnder } from './shapes.js';
import { isPopup, isRendered, overlaps, sightWithin } from './visibility.js';
import { LONG_LIST } from './walk.js';
import { isRow, saysMore, Within } from './within.js';
import { essence } from './words.js';
/** @import { Words } from './occurrences.js' */

/**
 * @typedef {{name: string, role?: string, within?: string, purpose?: string}} Wanted The purpose is 'text' or 'choice'
 *   for a tool that needs a field of that kind.
 * @typedef {Words & {source: 'name' | 'content' | 'caption'}} Name
 */

const MOST_CANDIDATES = 200;
const FARTHEST_CAPTION = 5;
const TALLEST_HOVERED_PX = 400;
const MOST_HOVER_GROWTH_PX = 100;
/** Roles that a model cannot tell apart before it has read the page. */
const KINDRED_ROLES = [
  ['textbox', 'searchbox', 'combobox', 'spinbutton'],
  ['combobox', 'listbox'],
  ['checkbox', 'switch', 'menuitemcheckbox'],
  ['menuitem', 'menuitemcheckbox', 'menuitemradio'],
  ['cell', 'gridcell', 'rowheader'],
  ['generic', 'text'],
];

/** @param {Wanted} wanted */
export function findNamed(wanted) {
  watchMessages();
  const found = new Occurrences(wanted.name);
  const within = wanted.within ? new Within(wanted.within) : undefined;
  /** @param {Element} element */
  const nearby = (element) => !within || within.scopesOf(element).length > 0;
  /** @type {Map<Element, Name[]>} */
  const names = new Map();
  /** @param {Element | undefined} element @param {Name[]} own */
  const add = (element, own) => {
    if (element && own.length > 0 && suits(element, wanted) && nearby(element))
      names.set(element, [...(names.get(element) ?? []), ...own]);
  };
  for (const suspect of found.suspects) {
    const element = asDrawn(suspect);
    if (mayBeNamed(element) && suits(element, wanted) && nearby(element))
      add(editorInPlaceOf(element) ?? element, namesOf(element, wanted).filter(({ text }) => found.areIn(text)));
  }
  for (const holder of shortestFirst(found.holders.filter(nearby))) {
    const owner = ownerOf(holder, wanted);
    const source = owner && holds(owner, holder) ? 'content' : owner === shapeUnder(holder) ? 'name' : 'caption';
    add(owner, owner ? found.shownIn(holder).map((words) => ({ ...words, source })) : []);
  }
  const rows = [...(within?.landmarks.keys() ?? [])].filter((box) => box.localName === 'tr');
  for (const holder of rows.length > 0 ? shortestFirst(found.holders) : []) {
    for (const cell of cellsUnder(holder, rows)) {
      const [control, other] = fieldsIn(cell, wanted);
      if (!other) add(control ?? cell, found.shownIn(holder).map((words) => ({ ...words, source: 'caption' })));
    }
  }
  const framed = namesOfFramedEditor().filter((text) => found.areIn(text));
  add(document.body, framed.map((text) => ({ text, source: 'caption' })));
  const candidates = shortestFirst([...names.keys()]).flatMap((element) => {
    const candidate = describeCandidate(element);
    return candidate ? [{ ...candidate, names: names.get(element), scopes: within?.scopesOf(element) }] : [];
  });
  const frames = found.suspects.filter((element) => isFrame(element) && isShown(element));
  return { candidates, frames: frames.map((frame) => ids.of(frame)), secrets: collectSecrets() };
}

/** @param {Element[]} elements @returns {Element[]} If there are too many, those likeliest to be exact. */
function shortestFirst(elements) {
  if (elements.length <= MOST_CANDIDATES) return elements;
  const lengths = new Map(elements.map((element) => [element, collapse(element.textContent).length]));
  return elements.toSorted((a, b) => Number(lengths.get(a)) - Number(lengths.get(b))).slice(0, MOST_CANDIDATES);
}

/** @param {Element} element @param {Wanted} wanted @returns {boolean} */
function suits(element, { role: wantedRole, purpose }) {
  const role = roleOf(element) || 'generic';
  if (purpose === 'text' && !takesText(element) && role !== 'slider' && role !== 'spinbutton') return false;
  if (purpose === 'choice' && !isChoice(element)) return false;
  if (!wantedRole) return !element.matches('select:not([multiple],[size]) option');
  return role === wantedRole || KINDRED_ROLES.some((roles) => roles.includes(role) && roles.includes(wantedRole));
}

/** @param {Element} element @returns {boolean} Whether it is a control, or its markup calls it something. */
function mayBeNamed(element) {
  if (isFrame(element) || is(element, 'html,body,input[type=hidden]')) return false;
  if (isTitledShape(element) || isIconOfCell(element)) return true;
  return is(element, '[aria-label],[aria-labelledby],[title],img,svg,canvas') || isInteractive(element) || isMarked(element);
}

/** @param {Element} element @returns {boolean} Whether a tree says what the markup calls it, as in `(trash)`. */
function isIconOfCell(element) {
  return is(element, 'td > :not(:has(a,button))') && collapse(element.parentElement?.textContent) === '';
}

/** @param {Element} element @returns {boolean} Whether a tree gave it a mark, and so a hint, though it has no words. */
function isMarked(element) {
  return marks.has(element) && collapse(element.textContent) === '';
}

/** @param {Element} field @returns {Element} The drawing of a hidden select, or else the field itself. */
function asDrawn(field) {
  return (field instanceof HTMLSelectElement && drawingOf(field)) || field;
}

/** @param {Element} field @returns {Element | undefined} The field of the code editor drawn for a hidden text area. */
function editorInPlaceOf(field) {
  if (field.localName !== 'textarea' || isRendered(field)) return undefined;
  const editor = [field.nextElementSibling, field.previousElementSibling].find((box) => box && is(box, CODE_EDITORS));
  return editor ? flatAll(editor, CONTROLS).find(takesText) : undefined;
}

/** @param {Element} element @returns {boolean} */
function isInteractive(element) {
  return CONTROL_ROLES.has(roleOf(element)) || isClickable(element);
}

/** @param {Element} element @param {Wanted} wanted @returns {Name[]} Its name, then whatever else it may be called. */
function namesOf(element, wanted) {
  const role = roleOf(element);
  const isControl = CONTROL_ROLES.has(role);
  // A clickable box is not called by the words of the controls in it.
  const isOneThing = isControl || (isClickable(element) && !element.querySelector(CONTROLS));
  const name = isOneThing ? designation(element).name : nameOf(element, 'group');
  const others = [
    isControl && !FIELD_ROLES.has(role) ? contentName(element, element) : '',
    isControl && !FIELD_ROLES.has(role) && !isRendered(element) ? element.textContent : '',
    ...labelsOf(element).map((label) => (isRendered(label) ? contentName(label, element) : '')),
    ...['title', 'placeholder', 'aria-placeholder'].map((attribute) => element.getAttribute(attribute)),
    name ? '' : hintFor(element),
  ].map((text) => withoutPresentedSecrets(element, collapse(text)));
  // A box that renames in place has no label, only the old name in it. A list may have its label as its first option.
  const needsField = wanted.purpose === 'text' || wanted.purpose === 'choice';
  const isKnownByValue = !name && needsField && is(element, 'input,textarea,select');
  return [
    { text: name, source: 'name' },
    ...others.map((text) => /** @type {Name} */ ({ text, source: 'content' })),
    { text: isKnownByValue ? shownValue(element) : '', source: 'caption' },
  ];
}

/** @param {Element} holder @param {Wanted} wanted @returns {Element | undefined} What its text stands for. */
function ownerOf(holder, wanted) {
  const boxes = lineage(holder);
  const control = boxes.find((box) => box instanceof HTMLLabelElement || CONTROL_ROLES.has(roleOf(box)));
  const labelled = control instanceof HTMLLabelElement ? control.control && asDrawn(control.control) : control;
  const isContent = control !== undefined && takesText(control) && wanted.purpose !== 'text';
  if (labelled && !isContent && suits(labelled, wanted) && (labelled === control || isShown(labelled))) return labelled;
  const needsField = wanted.purpose === 'text' || wanted.purpose === 'choice';
  const underLegend = onlyFieldUnder(holder, wanted);
  if (underLegend) return underLegend;
  if (!wanted.role && !needsField) {
    const whole = wholeOf(holder);
    const isInert = wanted.purpose === 'press' && whole === holder && !boxes.slice(0, 3).some(isInteractive);
    return (isInert && (linkOver(holder) ?? toggleBeside(holder))) || whole;
  }
  const hasHiddenField = control instanceof HTMLLabelElement && !(labelled && isShown(labelled));
  const isField = needsField || /^(checkbox|radio|switch)$|box$|^slider$|^spin/.test(wanted.role ?? '');
  return (
    boxes.find((box) => suits(box, wanted) && (box === holder || roleOf(box) !== '')) ??
    (isField
      ? (fieldCaptionedBy(holder, wanted, hasHiddenField) ?? textFieldOfRow(holder, wanted) ?? namelessBeside(holder))
      : undefined)
  );
}

/**
 * @param {Element} holder
 * @param {Wanted} wanted
 * @returns {Element | undefined} The one field of the set whose legend it is: for a click, a box that is alone there.
 */
function onlyFieldUnder(holder, wanted) {
  const legend = holder.closest('fieldset > legend');
  const set = legend?.parentElement;
  if (!legend || !set || !isSmall(set) || legend.querySelector(CONTROLS) || isClickable(legend)) return undefined;
  const [field, other] = fieldsIn(set, wanted);
  const needsField = wanted.purpose === 'text' || wanted.purpose === 'choice';
  return field && !other && (needsField || roleOf(field) === 'checkbox') ? field : undefined;
}

/**
 * @param {Element} caption
 * @param {Wanted} wanted
 * @returns {Element | undefined} The one text field of the row it heads.
 */
function textFieldOfRow(caption, wanted) {
  const row = caption.closest('td:first-child,th:first-child')?.parentElement;
  const fields = row && wanted.purpose === 'text' ? fieldsIn(row, wanted) : [];
  return fields.length === 1 ? fields[0] : undefined;
}

/**
 * @param {Element} holder
 * @returns {Element} The clickable thing whose sentence it is part of, so that a click on "account" is judged as one on
 *   "Delete account". Else the holder.
 */
function wholeOf(holder) {
  const shape = shapeUnder(holder);
  if (shape) return shape;
  let isOneText = true;
  for (const box of lineage(holder).slice(0, FARTHEST_CAPTION)) {
    const hasOwnWords = flatChildren(box).some((child) => child instanceof Text && collapse(child.data) !== '');
    isOneText = hasOwnWords || (isOneText && collapse(box.textContent) === collapse(holder.textContent));
    if (isOneText && isClickable(box)) return box;
    if (is(box, 'td,th,[role=cell],[role=gridcell]')) break;
  }
  // A click on words that take no pointer goes to the box around them.
  const takesPointer = (/** @type {Element} */ box) => getComputedStyle(box).pointerEvents !== 'none';
  const box = lineage(holder).slice(0, 3).find(takesPointer);
  return box && collapse(box.textContent) === collapse(holder.textContent) ? box : holder;
}

/**
 * @param {Element} caption
 * @param {Wanted} wanted
 * @param {boolean} anyField The caption is a label whose own field is hidden, so another is drawn in its place.
 * @returns {Element | undefined} The field without a label that a person takes this text to name.
 */
function fieldCaptionedBy(caption, wanted, anyField) {
  const box = lineage(caption)
    .slice(0, FARTHEST_CAPTION)
    .find((each) => isSmall(each) && fieldsIn(each, wanted).length > 0);
  if (!box) return undefined;
  const fields = fieldsIn(box, wanted);
  // A box may hold several fields, each after its own words.
  const sought = essence(wanted.name);
  const isNamed = (/** @type {Node} */ node) => node instanceof Text && essence(node.data).includes(sought);
  const words = (box === caption && flatChildren(caption).find(isNamed)) || caption;
  const follows = (/** @type {Element} */ field) =>
    !holds(words, field) && words.compareDocumentPosition(field) & Node.DOCUMENT_POSITION_FOLLOWING;
  const isToggle = !takesText(fields[0]) && !FIELD_ROLES.has(roleOf(fields[0]));
  const isOnlyOne = fields.length === 1 && (isToggle || box === caption) && !is(box, 'body');
  const field = isOnlyOne ? fields[0] : fields.find((each) => follows(each) && isNextTo(words, each, box));
  // A code editor's label is its library's, and says nothing of the form.
  const hasLabel =
    field && !field.closest(CODE_EDITORS) && (labelsOf(field).length > 0 || is(field, '[aria-label],[aria-labelledby]'));
  const isInSameRow = is(box, 'tr,li,[role=row]') && fields.length === 1;
  return anyField || !hasLabel || isInSameRow ? field : undefined;
}

/** @param {Element} box @param {Wanted} wanted @returns {Element[]} */
function fieldsIn(box, wanted) {
  return flatAll(box, CONTROLS).map(asDrawn).filter((field) => suits(field, wanted) && isShown(field));
}

/**
 * @param {Node} caption
 * @param {Element} field
 * @param {Element} box Holds both.
 * @returns {boolean} Whether no other words come between them.
 */
function isNextTo(caption, field, box) {
  const between = new Range();
  between.setStartAfter(caption);
  between.setEndBefore(field.closest(CODE_EDITORS) ?? field);
  // One label may stand over a list and a field, as over a country's code and a number.
  const lists = isElement(caption) && caption.closest('label') ? flatAll(box, 'select,[role=combobox]') : [];
  const words = lists
    .filter((list) => between.intersectsNode(list))
    .reduce((text, list) => text.replace(list.textContent ?? '', ''), between.toString());
  return !/\p{L}{2}/u.test(words);
}

/** @param {Element} element @returns {boolean} Whether a reading would list it, or anything in it. */
function isShown(element) {
  if (element instanceof HTMLOptionElement) return !element.hidden && isShown(element.closest('select') ?? document.body);
  if (!is(element, FIELDS) && isInSight(pictureOf(element) ?? element)) return true;
  const id = ids.of(element);
  return [element, ...labelsOf(element)].some((part) => linesOf(part).some((line) => line.id === id));
}

/** @param {Element} element @returns {boolean} */
function isInSight(element) {
  const { veiled, reach } = sightWithin(element);
  return isRendered(element) && !veiled && overlaps(element.getBoundingClientRect(), reach);
}

/** @param {Element} element @returns {Element | undefined} The box whose hovering may show a hidden control. */
function hostOf(element) {
  const panel = element.closest(`${DIALOGS},[role=tabpanel]`);
  if (!isInteractive(element) || element.closest('details:not([open])') || (panel && !isRendered(panel)))
    return undefined;
  const host = lineage(element).slice(1).find(isInSight);
  if (!host || is(host, 'html,body') || host.getBoundingClientRect().height > TALLEST_HOVERED_PX) return undefined;
  // A menu's entry is often covered by its own link, and a pointer can only rest on that.
  return flatAll(host, CONTROLS).find((control) => areaOf(control) > 0.8 * areaOf(host) && isInSight(control)) ?? host;
}

/** @param {Element} element @returns {number} */
function areaOf(element) {
  const { width, height } = element.getBoundingClientRect();
  return width * height;
}

/** @param {Element} element */
function describeCandidate(element) {
  const shown = isShown(element) || linesOf(element).length > 0;
  const host = shown ? undefined : hostOf(element);
  if (!shown && !host) return undefined;
  const boxes = lineage(element);
  const row = boxes.find((box) => box !== element && isRow(box) && saysMore(box, element));
  const inPopup = shown && boxes.some(isOpenList);
  return {
    path: boxes.map((box) => ids.of(box)),
    identity: currentIdentity(element),
    role: roleOf(element) || 'generic',
    interactive: isInteractive(element),
    prose: !isInteractive(element) && element.closest('p,h1,h2,h3,h4,h5,h6,[role=heading],legend') !== null,
    disabled: isDisabled(element),
    behind: isBehindModal(element),
    in_popup: inPopup,
    host: host && ids.of(host),
    list: row?.parentElement ? ids.of(row.parentElement) : undefined,
    under_pointer: row !== undefined && !inPopup && is(row, ':hover') && !isOpened(row),
    effect: effectOf(element, row),
  };
}

/** @param {Element} row @returns {boolean} Whether it shows more than its like since it is unfolded or being edited. */
function isOpened(row) {
  const focused = focusedElement();
  if (row.querySelector('[aria-expanded=true]') || (focused && takesText(focused) && holds(row, focused))) return true;
  const other = row.nextElementSibling ?? row.previousElementSibling ?? row;
  return row.clientHeight > other.clientHeight + MOST_HOVER_GROWTH_PX;
}

/** @param {Element} box @returns {boolean} */
function isOpenList(box) {
  const floats = (/** @type {Element} */ each) => /absolute|fixed/.test(getComputedStyle(each).position);
  if (is(box, '[role=menu],[role=listbox],:popover-open')) return lineage(box).slice(0, 3).some(floats);
  return isPopup(getComputedStyle(box), box.getBoundingClientRect()) && is(box, 'ul,[class*=menu i],[class*=dropdown]');
}

/** @param {Element} element @returns {boolean} Whether a dialog or its backdrop keeps a person from it. */
function isBehindModal(element) {
  if (element.closest('[inert]')) return true;
  const fillsView = (/** @type {Element} */ box) =>
    getComputedStyle(box).position === 'fixed' && areaOf(box) > 0.9 * innerWidth * innerHeight;
  const inCorner = elementAt(2, innerHeight / 2);
  const backdrop = document.querySelector(':modal') ?? (inCorner && lineage(inCorner).find(fillsView));
  if (!backdrop || lineage(element).includes(backdrop)) return false;
  const { left, top, width, height } = element.getBoundingClientRect();
  const hit = elementAt(left + width / 2, top + height / 2);
  return hit ? !lineage(hit).includes(element) : !element.closest(DIALOGS);
}

/**
 * @param {Element} element
 * @param {Element | undefined} row
 * @returns {string | undefined} Equal for controls that do the same: links to one address, one form's twin buttons,
 *   or what is repeated above and below a table.
 */
function effectOf(element, row) {
  const link = element.closest('a[href]') ?? (is(element, '[role]') ? element.querySelector('a[href]') : null);
  const parameters = [...(link ?? element).attributes]
    .filter(({ name }) => /^(onclick|form\w+|name|value)$|^data-.*(\bid|method|action|url|key|index)$/.test(name))
    .map(({ name, value }) => `${name}=${value}`);
  if (link instanceof HTMLAnchorElement) {
    const goesNowhere = /^(#!?|javascript:.*|)$/.test(link.getAttribute('href') ?? '');
    if (!goesNowhere) return [link.href, ...parameters].join(' ');
  }
  const bar = lineage(element).slice(1, FARTHEST_CAPTION + 1).find(isBarOfTable);
  if (bar?.parentElement) return `${ids.of(bar.parentElement)} ${roleOf(element)} ${designation(element).name}`;
  const form = is(element, 'button:not([type=button]),input[type=submit]') && Reflect.get(element, 'form');
  return form && !row ? [ids.of(form), ...parameters].join(' ') : undefined;
}

/** @param {Element} box @returns {boolean} Whether it is one of two like boxes with a table, and no other, between. */
function isBarOfTable(box) {
  const kind = box.classList.item(0);
  if (!kind || Number(box.parentElement?.childElementCount) > LONG_LIST) return false;
  const siblings = childrenOf(box.parentElement);
  const bars = siblings.filter((each) => each.classList.item(0) === kind);
  const isLaidOutAsRow = (/** @type {Element} */ each) => bars.includes(each) && Reflect.get(each, 'rows')?.length === 1;
  const tables = siblings.filter((each) => !isLaidOutAsRow(each) && (is(each, 'table') || each.querySelector('table')));
  const [first, table, last] = [bars[0], tables[0], bars[1]].map((each) => siblings.indexOf(each));
  return bars.length === 2 && tables.length === 1 && first < table && table < last;
}

/** @param {{id: number, surroundings: boolean, next_mark: number}} request */
export function markNamed({ id, surroundings, next_mark }) {
  const element = ids.find(id);
  if (!element || !isElement(element)) throw new Refusal('element_stale', 'The element is no longer in the page');
  marks.next = next_mark;
  return {
    mark: marks.of(element),
    identity: currentIdentity(element),
    surroundings: surroundings ? surroundingsOf(element) : [],
    secrets: collectSecrets(),
  };
}

/** @param {Element} element @returns {string[]} The first words of its row, form or dialog, and its column's. */
function surroundingsOf(element) {
  const box = lineage(element).find(
    (each) => each !== element && !is(each, 'html,td,th') && (each.matches('optgroup') || saysMore(each, element)),
  );
  const own = new Set(linesOf(element).map((line) => line.name));
  const firstWords = (/** @type {Element | undefined} */ part) =>
    part && isSmall(part) ? linesOf(part).find((line) => line.name && !own.has(line.name))?.name : undefined;
  const cell = element.closest('td');
  const column = cell?.closest('table')?.tHead?.rows[0]?.cells[cell.cellIndex];
  const landmark = element.parentElement?.closest(`nav,header,footer,aside,${DIALOGS}`);
  const words = box instanceof HTMLOptGroupElement ? box.label : firstWords(box);
  return [words ?? (landmark ? roleOf(landmark) : undefined), firstWords(column)].filter((text) => text !== undefined);
}
