// What each kind of element contributes to a walk.

import { extraColumnsOf, headerRowOf, ROWS, TABLES } from './columns.js';
import { invitesClick, takesDrops } from './clickable.js';
import { collapse, is, isFrame, setOf } from './dom.js';
import { drawingOf } from './drawn-selects.js';
import { identityOf, isShortRow } from './items.js';
import { hintFor, labelsOf, nameOf, nativeName } from './names.js';
import { isHiddenTwin, isReachable, isStyledOver, isVeiledUntilUsed } from './presence.js';
import { isSecretImage } from './presented.js';
import { ids, marks } from './registry.js';
import {
  codeEditorOf, CONTROL_ROLES, FIELD_ROLES, GROUP_ROLES, isEditor, roleOf, statesOf, takesText, TOGGLE_ROLES,
  valueOf,
} from './roles.js';
import { FIELDS, rawValue, secrecyOf, shownValue } from './secrecy.js';
import { areasOf } from './shapes.js';
import { isRendered, isScrollPane, overlaps, sightWithin } from './visibility.js';
import { LONG_LIST, Walk } from './walk.js';
/** @import { Line, Place } from './walk.js' */

const LISTED_OPTIONS = 8;
const LONGEST_HEADING = 600;
const LARGEST_PLAIN_SVG_PX = 64;
export const LONGEST_CLICKABLE_NAME = 150;
const MOST_ROWS_FOR_A_COLUMN = 60;
const BUTTONS = 'button,a[href],[role=button]';
const CELL_ROLES = setOf('cell gridcell columnheader rowheader');

/** @param {Walk} walk @param {Element} element @param {DOMRect} box @param {Place} outer @param {Place} place */
export function visitByRole(walk, element, box, outer, place) {
  const role = roleOf(element);
  const seen = !place.sight.veiled && place.style.visibility === 'visible' && isReachable(element, box, outer, place);
  if (element.localName === 'area') return;
  if (element.localName === 'br') {
    walk.breakLine(place);
  } else if (isFrame(element)) {
    if (seen) emitAmidText(walk, { ...plainLine(element, 'iframe', place), name: nameOf(element, 'iframe') }, place);
  } else if (CONTROL_ROLES.has(role)) {
    if (isHiddenTwin(element, role)) return;
    if (
      seen ||
      isStyledOver(element, box, outer) ||
      isVeiledUntilUsed(element, box, place) ||
      (!outer.sight.veiled && codeEditorOf(element))
    )
      visitControl(walk, element, role, place);
    else if (!is(element, FIELDS)) visitHiddenControl(walk, place);
  } else if (role === 'img' || element.localName === 'svg' || role === 'progressbar' || role === 'meter') {
    if (seen) visitPicture(walk, element, role || 'img', outer, place);
  } else if (element instanceof HTMLLabelElement && element.control) {
    visitLabel(walk, element.control, seen, place);
  } else if (CELL_ROLES.has(role) && place.flat) {
    walk.append(element.previousElementSibling ? ' | ' : '', element, place);
    if (seen && !walk.options.markdown && invitesClick(element, outer, place.style))
      visitControl(walk, element, role, place);
    else visitCell(walk, element, place);
    if (walk.options.markdown) walk.append(' | '.repeat(extraColumnsOf(element)), element, place);
  } else if (
    (role === 'heading' || role === 'row') &&
    !place.flat &&
    !place.quiet &&
    !place.linked &&
    fitsOneLine(element)
  ) {
    visitOneLiner(walk, element, role, seen && invitesClick(element, outer, place.style), place);
  } else if (seen && !walk.options.markdown && invitesClick(element, outer, place.style)) {
    visitControl(walk, element, role || 'generic', place);
  } else {
    visitGroup(walk, element, role, seen, place);
  }
}

/** @param {Element} element @returns {boolean} */
function fitsOneLine(element) {
  return (
    !element.querySelector('table,[role=table],[role=grid],iframe,pre') &&
    (collapse(element.textContent).length < LONGEST_HEADING || isShortRow(element))
  );
}

/** @param {Element} element @param {string} role @param {Place} place @returns {Line} */
function plainLine(element, role, place) {
  return {
    id: ids.of(element),
    depth: place.depth,
    role,
    name: '',
    in_view: overlaps(element.getBoundingClientRect(), place.sight.view),
  };
}

/**
 * @param {Element} element
 * @returns {{role: string, name: string}} How a marked element is called, in a line and when it is acted on.
 */
export function designation(element) {
  const role = roleOf(element) || 'generic';
  const isBig =
    !CONTROL_ROLES.has(role) &&
    (element.childElementCount > LONG_LIST ||
      element.querySelector('li + li,tr + tr') !== null ||
      isScrollPane(element, getComputedStyle(element)) ||
      collapse(element.textContent).length > LONGEST_CLICKABLE_NAME);
  return { role, name: nameOf(element, isBig ? 'group' : role) };
}

/** @param {Element} element @param {Place} place @returns {Line} */
function markedLine(element, place) {
  const { role, name } = designation(element);
  return {
    ...plainLine(element, role, place),
    name,
    value: valueOf(element, role) || undefined,
    states: [...statesOf(element, role), ...(name && role !== 'canvas' ? [] : sizeOfSurface(element, role))],
    mark: marks.of(element),
    identity: identityOf(element, role, name),
    hint: complaintAbout(element) ?? (name ? undefined : hintFor(element)),
  };
}

/** @param {Element} element @param {string} role @returns {string[]} Such as '400x300', if it is worked by points. */
function sizeOfSurface(element, role) {
  if (role !== 'canvas' && (role !== 'generic' || collapse(element.textContent) !== '')) return [];
  const { width, height } = element.getBoundingClientRect();
  const isSurface = Math.max(width, height) > LARGEST_PLAIN_SVG_PX;
  const isEdge = getComputedStyle(element).cursor.endsWith('resize');
  return isSurface && !isEdge ? [`${Math.round(width)}x${Math.round(height)}`] : [];
}

/**
 * @param {Element} field
 * @returns {string | undefined} Why the browser refused to submit it. That may quote the value, or tell its length.
 */
function complaintAbout(field) {
  return field.localName !== 'button' && is(field, ':user-invalid') && shownValue(field) === rawValue(field)
    ? Reflect.get(field, 'validationMessage')
    : undefined;
}

/**
 * @param {Walk} walk
 * @param {Element} cell
 * @param {Place} place A cell that holds only an icon says what the markup calls it.
 */
function visitCell(walk, cell, place) {
  const before = walk.run?.text.length;
  walk.visitChildren(place);
  if (!cell.firstElementChild || cell.firstElementChild.localName === 'button') return;
  const isIconOnly =
    walk.run?.text.slice(before).trim() === '' &&
    cell.firstElementChild.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !place.sight.veiled &&
    !cell.querySelector(`${BUTTONS},${FIELDS}`);
  const hint = isIconOnly && hintFor(cell);
  if (hint) walk.append(`(${hint})`, cell, place);
}

/**
 * @param {Walk} walk
 * @param {Line} line
 * @param {Place} place A line of its own, which follows the row or link that it stands in.
 */
function emitAmidText(walk, line, place) {
  if (walk.run && (place.flat || place.linked)) {
    walk.run.links.push([line, place]);
    return;
  }
  walk.flush();
  walk.emit(line, place);
}

/** @param {Walk} walk @param {Element} element @param {string} role @param {Place} place */
function visitControl(walk, element, role, place) {
  if (walk.options.markdown) {
    visitControlAsMarkdown(walk, element, role, place);
    return;
  }
  const line = markedLine(element, place);
  const isPhrase = place.flat
    ? role === 'link' || !CONTROL_ROLES.has(role)
    : role === 'link' && place.style.display === 'inline';
  if (isPhrase && !place.quiet) {
    walk.append('', element, place).links.push([line, place]);
    walk.visitChildren({ ...place, linked: true, control: element });
    return;
  }
  emitAmidText(walk, line, place);
  const inside = { ...place, depth: place.depth + 1, control: element };
  if (element instanceof HTMLSelectElement) {
    visitOptions(walk, element, inside);
  } else if (!is(element, 'input,textarea') && !isEditor(element)) {
    const said = `${line.name}${line.value ?? ''}`.replace(/\s/g, '');
    const own = role === 'treeitem' || role === 'menuitem' ? '' : (element.textContent ?? '').replace(/\s/g, '');
    const namedByContent =
      !FIELD_ROLES.has(role) &&
      line.name !== '' &&
      !is(element, '[aria-label],[aria-labelledby],[title]') &&
      ![...element.querySelectorAll('[aria-hidden=true]')].some((part) =>
        /[\p{L}\p{N}]/u.test(part.textContent ?? ''),
      );
    const valuedByContent = role === 'combobox' && line.value !== undefined && !is(element, '[aria-expanded=true]');
    const isSaid =
      line.name.length <= LONGEST_CLICKABLE_NAME &&
      (namedByContent || valuedByContent || (own !== '' && said.includes(own)));
    walk.visitChildren({ ...inside, quiet: place.quiet || (role !== 'listbox' && isSaid) });
    walk.breakLine(place);
  }
}

/** @param {Walk} walk @param {HTMLSelectElement} select @param {Place} place */
function visitOptions(walk, select, place) {
  const { search } = walk.options;
  const options = [...select.options].filter((option) => !option.hidden);
  const found = options.filter((option) => search?.matches({ name: option.label }));
  const isOpen = select.size > 1 || select.multiple;
  const unsought = isOpen || options.length <= LISTED_OPTIONS ? options.slice(0, LONG_LIST) : [];
  const listed = found.length > 0 ? found : unsought;
  const { in_view } = plainLine(select, '', place);
  for (const option of listed) emitAmidText(walk, { ...markedLine(option, place), in_view }, place);
  if (listed.length < options.length) {
    const name = listed.length > 0 ? `${options.length - listed.length} more options` : `${options.length} options`;
    emitAmidText(walk, { id: -ids.of(select), depth: place.depth, role: 'note', name }, place);
  }
}

/** @param {Walk} walk @param {Element} element @param {string} role @param {Place} place */
function visitControlAsMarkdown(walk, element, role, place) {
  if (is(element, 'input,select,textarea')) {
    const value = TOGGLE_ROLES.has(role)
      ? statesOf(element, role).includes('checked')
        ? 'x'
        : ' '
      : valueOf(element, role) || nativeName(element);
    // A text keeps its lines, by which its settings are told apart and masked.
    if (value.includes('\n')) emitAmidText(walk, { ...plainLine(element, 'code', place), name: value }, place);
    else if (value) walk.append(` [${value}] `, element, place);
  } else if (
    element instanceof HTMLAnchorElement &&
    !walk.options.noAddresses &&
    /^(https?|mailto):/.test(element.href) &&
    !element.getAttribute('href')?.startsWith('#')
  ) {
    const run = walk.append('', element, place);
    const start = run.text.length;
    walk.visitChildren({ ...place, linked: true });
    const address = element.href.replaceAll('(', '%28').replaceAll(')', '%29').replaceAll('|', '%7C');
    run.text =
      run.text.slice(0, start) + run.text.slice(start).replace(/\S(.*\S)?/s, (words) => `[${words}](${address})`);
  } else if (!secrecyOf(element)) {
    walk.visitChildren(place);
  }
}

/** @param {Walk} walk @param {Element} element @param {string} role @param {Place} outer @param {Place} place */
function visitPicture(walk, element, role, outer, place) {
  if (!walk.options.markdown && invitesClick(element, outer, place.style)) {
    emitAmidText(walk, markedLine(element, place), place);
    if (isDrawing(element)) walk.visitChildren({ ...place, depth: place.depth + 1, control: element });
    return;
  }
  if (place.quiet || (place.linked && !walk.options.markdown)) return;
  const alt = is(element, '[aria-hidden=true]') || isSecretImage(element) ? '' : nameOf(element, 'group');
  const name = alt && alt === collapse(element.nextSibling?.nodeValue ?? '') ? '' : alt;
  const value = valueOf(element, role) || undefined;
  if (name && (place.flat || walk.options.markdown)) walk.append(` ${name} `, element, place);
  else if (name || value) emitAmidText(walk, { ...plainLine(element, role, place), name, value }, place);
  for (const area of walk.options.markdown ? [] : areasOf(element))
    emitAmidText(walk, { ...markedLine(area, place), in_view: plainLine(element, role, place).in_view }, place);
  if (element.localName === 'svg' ? isDrawing(element) : element.hasAttribute('role')) walk.visitChildren(place);
}

/** @param {Element} picture @returns {boolean} Whether it is an SVG whose parts may be read or used, not an icon. */
function isDrawing(picture) {
  if (picture.localName !== 'svg') return false;
  const isLarge = picture.clientWidth > LARGEST_PLAIN_SVG_PX || picture.clientHeight > LARGEST_PLAIN_SVG_PX;
  return isLarge || picture.querySelector('text,a,foreignObject,[role],[tabindex]') !== null;
}

/** @param {Walk} walk @param {Element} control @param {boolean} seen @param {Place} place */
function visitLabel(walk, control, seen, place) {
  if (walk.options.markdown) {
    walk.visitChildren(place);
    return;
  }
  const standsIn = seen && !isRendered(control) && is(control, '[type=checkbox],[type=radio],[type=file]');
  if (standsIn)
    emitAmidText(walk, { ...markedLine(control, place), in_view: plainLine(place.parent, '', place).in_view }, place);
  const isListed =
    isRendered(control) &&
    !isHiddenTwin(control, roleOf(control)) &&
    !(takesText(control) && sightWithin(control).veiled);
  const isDrawn = control instanceof HTMLSelectElement && drawingOf(control) !== undefined;
  const namesIt = standsIn || ((isListed || isDrawn) && !is(control, '[aria-label],[aria-labelledby]'));
  walk.visitChildren({ ...place, quiet: place.quiet || (namesIt && !place.flat) });
}

/** @param {Walk} walk @param {Element} element @param {Place} place */
export function visitUnrendered(walk, element, place) {
  const isLoneFileInput = is(element, 'input[type=file]') && labelsOf(element).length === 0;
  if (isLoneFileInput && !walk.options.markdown && !place.sight.veiled)
    emitAmidText(walk, markedLine(element, place), place);
  else if (element.firstChild) walk.hidden++;
  if (is(element, BUTTONS) || (!is(element, '[role=menu],dialog,[role=dialog]') && element.querySelector(BUTTONS)))
    walk.hiddenControls++;
}

/** @param {Walk} walk @param {Place} place Something visible may still lie inside it. */
function visitHiddenControl(walk, place) {
  walk.hiddenControls++;
  walk.visitChildren(place);
}

/** @param {Walk} walk @param {Element} element @param {string} role @param {boolean} clickable @param {Place} place */
function visitOneLiner(walk, element, role, clickable, place) {
  walk.flush();
  const run = walk.append('', element, place);
  const { hiddenControls } = walk;
  walk.visitChildren({ ...place, flat: true });
  if (role === 'row' && !walk.options.markdown) run.text = run.text.replace(/^[\s|]+|[\s|]+$/g, '');
  const level =
    role === 'heading' ? Number(element.getAttribute('aria-level') ?? element.localName[1]) || 2 : undefined;
  const marked =
    (clickable || (role === 'row' && walk.hiddenControls > hiddenControls)) && !walk.options.markdown
      ? markedLine(element, place)
      : undefined;
  const states = marked?.states ?? (is(element, '[aria-selected=true]') ? ['selected'] : undefined);
  walk.flush({ role, level, states, mark: marked?.mark, identity: marked?.identity });
}

/** @param {Walk} walk @param {Element} element @param {string} role @param {boolean} seen @param {Place} place */
function visitGroup(walk, element, role, seen, place) {
  const { markdown } = walk.options;
  const scrolls = seen && !markdown && isScrollPane(element, place.style);
  const isDropZone =
    seen && !markdown && (takesDrops(element) || (walk.hasDraggables && looksLikeDropZone(element, role)));
  const isLongRow = role === 'row' && !markdown && !element.querySelector('table');
  if (place.flat || place.quiet || place.linked || !(scrolls || isDropZone || isLongRow || GROUP_ROLES.has(role))) {
    walk.visitChildren(place);
    return;
  }
  walk.flush();
  const line =
    scrolls || isDropZone
      ? markedLine(element, place)
      : { ...plainLine(element, role, place), name: seen && !isLongRow ? nameOf(element, role) : '' };
  if (scrolls) line.states?.push('scrollable');
  if (isDropZone && takesDrops(element)) line.states?.push('droppable');
  if (markdown && role === 'listitem') line.level = element.parentElement?.localName === 'ol' ? 2 : 1;
  if (markdown && walk.options.search && is(element, TABLES)) nameColumns(walk, element, line, place);
  const group = { line: { ...line, group: true, item: place.item }, outer: place.group, shownIn: -1 };
  if (walk.options.search ? line.name && walk.options.search.matches(line) : isDropZone) walk.showGroup(group);
  const {
    hiddenControls,
    lines: { length: start },
  } = walk;
  walk.visitChildren({ ...place, group, depth: place.depth + 1 });
  walk.flush();
  const hoverable = walk.hiddenControls > hiddenControls && !markdown && ['listitem', 'article', 'row'].includes(role);
  const shown = hoverable && walk.lines.slice(start).find((each) => each.id === line.id);
  if (shown) {
    const { mark, identity } = markedLine(element, place);
    Object.assign(shown, { mark, identity });
    walk.hiddenControls = hiddenControls;
  }
}

/**
 * Gives a table's line its header, which the rows that a search finds would lack. A search for a column's name finds
 * all of a short table.
 * @param {Walk} walk
 * @param {Element} table
 * @param {Line} line
 * @param {Place} place
 */
function nameColumns(walk, table, line, place) {
  const header = headerRowOf(table);
  if (!header || place.item !== undefined) return;
  const reading = new Walk({ markdown: true, noAddresses: walk.options.noAddresses });
  reading.add(header);
  line.value = reading.batch(Infinity).find(({ role }) => role === 'row')?.name;
  const isSought = walk.options.search?.matches({ name: line.value ?? '' });
  if (isSought && table.querySelectorAll(ROWS).length <= MOST_ROWS_FOR_A_COLUMN) place.item = line.id;
}

/** @param {Element} element @param {string} role @returns {boolean} */
function looksLikeDropZone(element, role) {
  if (is(element, 'html,body')) return false;
  return (
    role === 'list' ||
    is(element, '[aria-dropeffect],:has(> [draggable=true])') ||
    /drop(?!down)|column|lane|target|zone|bin|trash/i.test(
      `${element.getAttribute('id')} ${element.getAttribute('class')}`,
    )
  );
}
