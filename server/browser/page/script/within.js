// Tells whether a text belongs to the row, item, form, dialog or section that a target stands in.

import { callCache } from './cache.js';
import { DIALOGS } from './describe.js';
import { collapse, flatChildren, flatParent, holds, is, isElement, lineage, referenced, scopeOf } from './dom.js';
import { ITEM_TAGS } from './items.js';
import { nameOf } from './names.js';
import { linesOf, Occurrences } from './occurrences.js';
import { ids } from './registry.js';
import { CONTROLS, GROUP_ROLES, roleOf } from './roles.js';
import { isRendered } from './visibility.js';
/** @import { Words } from './occurrences.js' */

/**
 * @typedef {object} Scope
 * @property {Words[]} words
 * @property {number[]} path The ids of the box that holds both the words and the target, and of those around it.
 *
 * @typedef {{element: Element, words: Words[], isTitleOfBox?: boolean}} Landmark
 */

const TITLES = 'h1,h2,h3,h4,h5,h6,[role=heading],legend,caption,summary';
const SECTIONS = `form,fieldset,section,nav,aside,details,table,[role=form],[role=region],[role=tabpanel],${DIALOGS}`;
const FORM_FIELDS = 'input:not([type=hidden],[type=submit],[type=button]),select,textarea';
const MOST_LANDMARKS = 300;
const MOST_SCOPES = 8;
const LONGEST_SMALL_ITEM = 600;

export class Within {
  /** @type {Map<Element, Landmark[]>} For each box, the places in it where the words are shown. */
  landmarks = new Map();
  /** @type {Map<Element, Scope[]>} */
  known = new Map();

  /** @param {string} words */
  constructor(words) {
    this.words = words;
    /** The role that the words may name, as "dialog" does. */
    this.role = /^[a-z]+$/i.test(words) ? words.toLowerCase() : '';
    const found = new Occurrences(words);
    const length = (/** @type {Element} */ element) => element.textContent?.length ?? 0;
    for (const element of found.holders.sort((a, b) => length(a) - length(b)).slice(0, MOST_LANDMARKS)) {
      const shown = found.shownIn(element);
      this.add({ element, words: shown });
      for (const popup of openedBy(element)) this.add({ element: popup, words: shown, isTitleOfBox: true });
    }
    // A reading gives a label's words as its field's name.
    const labelled = found.holders.slice(0, MOST_LANDMARKS).flatMap((holder) => holder.closest('label')?.control ?? []);
    for (const element of new Set([...found.suspects, ...labelled])) {
      const role = roleOf(element);
      if (GROUP_ROLES.has(role) || role === 'row') {
        const text = isRendered(element) ? nameOf(element, 'group') : '';
        if (found.areIn(text)) this.add({ element, words: [{ text }], isTitleOfBox: true });
      } else if (is(element, 'input,select,textarea,img,[aria-label]')) {
        const [line] = linesOf(element);
        const texts = [line?.name, line?.value].filter((text) => found.areIn(text));
        this.add({ element, words: texts.map((text) => ({ text: String(text) })) });
      }
    }
  }

  /** @param {Landmark} landmark */
  add(landmark) {
    if (landmark.words.length === 0) return;
    for (const box of landmark.isTitleOfBox ? [landmark.element] : lineage(landmark.element)) {
      this.landmarks.set(box, [...(this.landmarks.get(box) ?? []), landmark]);
    }
  }

  /** @param {Element} target @returns {Scope[]} The nearest first; none if the words belong to something else. */
  scopesOf(target) {
    const scopes = this.known.get(target) ?? this.findScopes(target);
    this.known.set(target, scopes);
    return scopes;
  }

  /** @param {Element} target @returns {Scope[]} */
  findScopes(target) {
    const boxes = lineage(target);
    /** @type {Scope[]} */
    const scopes = [];
    const met = new Set();
    for (const [at, box] of boxes.entries()) {
      const fresh = (this.landmarks.get(box) ?? []).filter((landmark) => !met.has(landmark));
      for (const landmark of fresh) met.add(landmark);
      const words = fresh
        .slice(0, MOST_SCOPES)
        .filter((landmark) => landmark.isTitleOfBox || belongsTo(landmark.element, target, box))
        .flatMap((landmark) => landmark.words);
      if (this.role && roleOf(box) === this.role) words.push({ text: this.words });
      if (words.length > 0) scopes.push({ words, path: boxes.slice(at).map((each) => ids.of(each)) });
    }
    return scopes.slice(0, MOST_SCOPES);
  }
}

/** @param {Element} words @returns {Element[]} The menus that the control around them has opened. */
function openedBy(words) {
  const opener = words.closest('[aria-haspopup],[aria-expanded=true]');
  if (!opener) return [];
  const linked = [...referenced(opener, 'aria-controls'), ...referenced(opener, 'aria-owns')].filter(isRendered);
  if (linked.length > 0 || !is(opener, '[aria-expanded=true],:hover,:focus')) return linked;
  const menus = [...scopeOf(opener).querySelectorAll('[role=menu],[role=listbox]')];
  return menus.filter((menu) => isRendered(menu) && !holds(menu, opener)).slice(-1);
}

/**
 * @param {Element} landmark
 * @param {Element} target
 * @param {Element} common The smallest box that holds both.
 * @returns {boolean}
 */
function belongsTo(landmark, target, common) {
  const [theirs, ours] = [boxesBelow(common, landmark), boxesBelow(common, target).slice(1)];
  if (theirs.some((box) => is(box, DIALOGS))) return false;
  const isInForm = is(landmark, FORM_FIELDS) && is(common, 'form,form *');
  const ownRows = ours.filter((box) => isRow(box) && saysMore(box, target) && !(isInForm && isButtonBar(box)));
  const areOtherRows = ownRows.some((row) => theirs.some((box) => box.localName === row.localName && isRow(box)));
  const areOtherSections =
    theirs.some((box) => is(box, SECTIONS)) && ours.some((box) => is(box, SECTIONS) && saysMore(box, target));
  if (areOtherRows || areOtherSections) return false;
  if (is(common, ITEM_TAGS) && collapse(common.textContent).length < LONGEST_SMALL_ITEM) return true;
  if (isPartedByTitle(landmark, target, common)) return false;
  if (theirs.some((box) => is(box, TITLES)) && precedes(landmark, target)) return true;
  return ownRows.length === 0 && !isWholePage(common);
}

/** @param {Element} box @returns {boolean} Whether it only looks like the boxes of its form's fields. */
function isButtonBar(box) {
  return !is(box, ITEM_TAGS) && !box.querySelector(FORM_FIELDS);
}

/** @param {Element} outer @param {Element} inner @returns {Element[]} From `inner` up to a child of `outer`. */
function boxesBelow(outer, inner) {
  const boxes = lineage(inner);
  return boxes.slice(0, boxes.indexOf(outer));
}

/** @param {Element} box @returns {boolean} */
function isWholePage(box) {
  return is(box, 'html,body,main,[role=main]') || box.querySelector('main,[role=main]') !== null;
}

/** @param {Node} first @param {Node} second @returns {boolean} */
function precedes(first, second) {
  return Boolean(first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING);
}

/** @param {Element} title @returns {number} */
function levelOf(title) {
  return Number(title.getAttribute('aria-level') ?? title.localName[1]) || 6;
}

/** @type {Map<Element, Element[]>} */
const titlesByBox = callCache();

/**
 * @param {Element} landmark
 * @param {Element} target
 * @param {Element} common
 * @returns {boolean} Whether the target lies outside the stretch of the page that the landmark's title heads.
 */
function isPartedByTitle(landmark, target, common) {
  const titles = titlesByBox.get(common) ?? [...common.querySelectorAll(TITLES)].filter(isRendered);
  titlesByBox.set(common, titles);
  const [own, targets] = [landmark, target].map((element) =>
    titles.findLastIndex((title) => title === element || precedes(title, element)),
  );
  if (own < 0 || targets < 0) return false;
  return targets < own || titles.slice(own + 1, targets + 1).some((title) => levelOf(title) <= levelOf(titles[own]));
}

/** @param {Element} element @returns {string} */
function shapeOf(element) {
  const first = flatChildren(element).find((child) => isElement(child) || collapse(child.nodeValue) !== '');
  return `${element.localName} ${element.classList.item(0)} ${first?.nodeName}`;
}

/** @param {Element} box @returns {boolean} Whether it is a row, an item, or one of several boxes built alike. */
export function isRow(box) {
  if (is(box, ITEM_TAGS)) return true;
  if (is(box, 'td,th,[role=cell],[role=gridcell]')) return false;
  const siblings = [box.previousElementSibling, box.nextElementSibling];
  return siblings.some((sibling) => sibling !== null && shapeOf(sibling) === shapeOf(box));
}

/** @param {Element} box @param {Element} target @returns {boolean} Whether it has words that tell it from its like. */
export function saysMore(box, target) {
  const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const parent = flatParent(texts.currentNode);
    const control = parent?.closest(`:is(${CONTROLS},label):not(a[href]),script,style`);
    const isWord = /[\p{L}\p{N}]/u.test(texts.currentNode.nodeValue ?? '');
    if (isWord && !holds(target, texts.currentNode) && !(control && holds(box, control))) return true;
  }
  return false;
}
