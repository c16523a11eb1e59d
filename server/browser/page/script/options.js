// Chooses among options.

import { pointAt } from './aim.js';
import { currentIdentity, resolve } from './describe.js';
import { collapse, flatAll, focusedElement, holds, is, referenced, scopeOf } from './dom.js';
import { drawnOptions, selectDrawnBy } from './drawn-selects.js';
import { notify } from './fill.js';
import { watchFilled } from './filled.js';
import { designation } from './lines.js';
import { nameOf } from './names.js';
import { ids, marks, Refusal } from './registry.js';
import { isDisabled } from './roles.js';
import { rawValue } from './secrecy.js';
import { noteOnlyEdited, watchChanges } from './settle.js';
import { isRendered } from './visibility.js';
/** @import { Aim } from './describe.js' */

const MOST_NAMESAKES = 12;

/** Ends the listeners of steerArrow. */
let steering = new AbortController();

/**
 * @param {Element} list
 * @returns {Element[]} The options of a select, a listbox, or the list that a combobox has opened.
 */
function optionsOf(list) {
  if (list instanceof HTMLSelectElement) return [...list.options].filter((option) => !option.hidden);
  const select = selectDrawnBy(list);
  if (select) return drawnOptions(list, select);
  const selector = '[role=option],[role=menuitem],[role=menuitemradio],[role=treeitem]';
  const owners = [list, ...referenced(list, 'aria-controls'), ...referenced(list, 'aria-owns')];
  const own = owners.flatMap((owner) => {
    // A virtual list keeps a few options for screen readers in a box of no size, and draws its rows beside that.
    const isStandIn =
      owner !== list && owner.clientHeight === 0 && getComputedStyle(owner).overflow === 'hidden' && isRendered(owner);
    return isStandIn
      ? [...(owner.nextElementSibling?.querySelectorAll('[aria-selected],[title]') ?? [])]
      : flatAll(owner, selector);
  });
  // A list that never says whether it is open has been clicked if the pointer is on it.
  const isOpen = is(list, '[aria-expanded=true],:not([aria-expanded]):hover');
  if (own.length > 0 || !(isOpen || is(list, '[role=listbox]'))) return own.filter(isRendered);
  const unlinked = isOpen ? [...scopeOf(list).querySelectorAll('[role=option]')].filter(mayBelongTo(list)) : [];
  // Some lists hold links or buttons, and give them no role.
  const [inside, ...owned] = owners.map((owner) => flatAll(owner, 'a,button').filter(isRendered));
  return [owned.flat(), unlinked].find((some) => some.length > 0) ?? inside;
}

/** @param {Element} list @returns {(option: Element) => boolean} Whether it is shown, and no other combobox's. */
function mayBelongTo(list) {
  const others = [...scopeOf(list).querySelectorAll('[role=combobox][aria-controls]')]
    .filter((other) => !holds(list, other) && !holds(other, list) && other !== focusedElement())
    .flatMap((other) => referenced(other, 'aria-controls'));
  return (option) => isRendered(option) && !others.some((box) => holds(box, option));
}

/** @param {Element} option @returns {string} Equal for options that choose the same. */
function choiceOf(option) {
  if (option instanceof HTMLOptionElement) return option.value;
  return option.getAttribute('data-value') ?? option.getAttribute('href') ?? String(ids.of(option));
}

/**
 * @param {{mark: number, option: string, next_mark: number}} request
 * @returns The option's mark; none while the list is closed; or the ids of several that have the name.
 */
export function findOption({ mark, option, next_mark }) {
  marks.next = next_mark;
  const options = optionsOf(resolve({ mark }));
  if (options.length === 0) return { next_mark };
  const names = options.map((each) => designation(each).name || nameOf(each, 'option'));
  const wanted = collapse(option);
  /** @type {((name: string, each: Element) => boolean)[]} The closest first. */
  const tests = [
    (name) => name === wanted,
    (name) => name.toLowerCase() === wanted.toLowerCase(),
    (_, each) => each instanceof HTMLOptionElement && each.value === option,
    (name) => name.startsWith(`${wanted} (`),
  ];
  const fitting = tests
    .map((test) => options.filter((each, at) => test(names[at], each) && !isDisabled(each)))
    .find((some) => some.length > 0);
  if (fitting && new Set(fitting.map(choiceOf)).size > 1)
    return { namesakes: fitting.slice(0, MOST_NAMESAKES).map((each) => ids.of(each)) };
  const found = fitting?.[0];
  if (!found) {
    throw new Refusal('option_not_found', 'No option that can be chosen has that name', {
      options: names.slice(0, 50),
    });
  }
  return { mark: marks.of(found), identity: currentIdentity(found), next_mark: marks.next };
}

/**
 * @param {Aim & {toggle: boolean, by_key: boolean}} request An option of a native select; `toggle` can take it out of
 *   a multiple choice.
 * @returns {boolean} Whether the choice awaits ArrowDown, which `by_key` allows.
 */
export function chooseOption(request) {
  const option = resolve(request);
  const select = option.closest('select');
  if (!(option instanceof HTMLOptionElement) || !select || isDisabled(select))
    throw new Refusal('unsupported_element', 'The list is disabled');
  const drawnOver = !select.checkVisibility({ opacityProperty: true }) || select.getBoundingClientRect().width < 3;
  if (!drawnOver) pointAt(select);
  watchChanges();
  select.focus();
  if (request.by_key && arrowCanChoose(select, option)) {
    steerArrow(select, option);
    return true;
  }
  option.selected = !(request.toggle && select.multiple && option.selected);
  watchFilled(select, rawValue(select));
  notify(select, 'input', 'change');
  noteOnlyEdited();
  return false;
}

/** @param {HTMLSelectElement} select @param {HTMLOptionElement} option @returns {boolean} */
function arrowCanChoose(select, option) {
  const isDropDown = !select.multiple && select.size <= 1;
  const arrowOpensList = navigator.platform.startsWith('Mac') || getComputedStyle(select).appearance === 'base-select';
  const isSkipped = [option, option.parentElement ?? select].some((part) => getComputedStyle(part).display === 'none');
  return isDropDown && !arrowOpensList && !isSkipped && !option.selected && focusedElement() === select;
}

/**
 * Makes the next ArrowDown land on the option, so that the browser itself sends `input` and `change` as for a person.
 * The key is kept from the page, which might take it for a shortcut.
 * @param {HTMLSelectElement} select
 * @param {HTMLOptionElement} option
 */
function steerArrow(select, option) {
  steering.abort();
  steering = new AbortController();
  const options = { capture: true, signal: steering.signal };
  /** @param {KeyboardEvent} event */
  const steer = (event) => {
    if (!event.isTrusted) return;
    if (event.type === 'keyup' || event.key !== 'ArrowDown') steering.abort();
    if (event.key !== 'ArrowDown' || focusedElement() !== select) return;
    event.stopImmediatePropagation();
    if (event.type === 'keydown') {
      select.selectedIndex = option.index - 1;
      watchFilled(select, collapse(option.label));
    }
    noteOnlyEdited();
  };
  addEventListener('keydown', steer, options);
  addEventListener('keyup', steer, options);
}
