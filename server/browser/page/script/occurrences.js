// Finds where some words stand on the page. It is generous: the server decides, on the texts as masking leaves them.

import { callCache } from './cache.js';
import {
  collapse, flatChildren, flatText, is, isDigitGroup, isElement, lineage, PHRASING_TAGS, SILENT_TAGS,
} from './dom.js';
import { withoutMarks } from './registry.js';
import { CONTROL_ROLES, isEditor, roleOf } from './roles.js';
import { Search } from './search.js';
import { secrecyOf, shownValue } from './secrecy.js';
import { Walk } from './walk.js';
import { essence, longestWord } from './words.js';
/** @import { Line } from './walk.js' */

/**
 * @typedef {object} Words
 * @property {string} text
 * @property {string[]} [lines] The whole lines that it is a piece of. A piece of a secret does not look like one.
 */

const READ_BYTES = 100_000;
const LONGEST_ROW = 600;

/** Any attribute may name a thing: a tooltip, an icon's class, a field's name. */
class AttributeSearch extends Search {
  /** @param {Element} element @returns {boolean} */
  mayMatch(element) {
    return (
      super.mayMatch(element) ||
      element.getAttributeNames().some((name) => name !== 'style' && this.hasWord(element.getAttribute(name)))
    );
  }
}

export class Occurrences {
  /** @type {Element[]} Every element that may be called so, by its text or its markup. */
  suspects = [];
  /** @type {Element[]} The smallest elements whose text holds the words. */
  holders = [];

  /** @param {string} words */
  constructor(words) {
    this.essence = essence(words);
    this.search = new AttributeSearch(longestWord(words));
    if (document.documentElement) this.visit(document.documentElement);
  }

  /** @param {string | null | undefined} text @returns {boolean} */
  areIn(text) {
    if (!text || !this.search.hasWord(text)) return false;
    return essence(text).includes(this.essence);
  }

  /** @param {Element} element @returns {boolean} Whether it, or something in it, holds the words. */
  visit(element) {
    // Words in a script do not make the box around it their holder.
    if (SILENT_TAGS.has(element.localName)) return this.areIn(element.textContent);
    const text = element.textContent;
    if (!this.search.suspects.has(element) && !this.search.hasWord(text)) return false;
    this.suspects.push(element);
    if (secrecyOf(element)) return false;
    let [ownText, isHeldInside] = ['', false];
    for (const child of flatChildren(element)) {
      if (child instanceof Text) ownText += child.data;
      else if (isElement(child) && this.visit(child)) isHeldInside = true;
    }
    const isHolder = this.areIn(ownText) || (!isHeldInside && this.areIn(text));
    if (isHolder) this.holders.push(element);
    return isHolder || isHeldInside;
  }

  /** @param {Element} holder @returns {Words[]} What a reading shows of it, where that has the words. */
  shownIn(holder) {
    const editor = lineage(holder).find(isEditor);
    if (editor) return [{ text: flatText(holder).trim(), lines: [shownValue(editor)] }];
    const own = linesOf(holder).map((line) => line.name);
    const single = own.filter((text) => this.areIn(text));
    const texts = single.length > 0 ? single : [own.join(' ')].filter((text) => this.areIn(text));
    const block = texts.length > 0 ? blockOf(holder) : holder;
    if (block === holder) return texts.map((text) => ({ text }));
    const lines = linesOf(block).flatMap((line) => [line.name, line.value ?? '']);
    return texts.map((text) => ({ text, lines: lines.filter((line) => this.areIn(line)) }));
  }
}

/** @type {Map<Element, Line[]>} */
const readings = callCache();

/** @param {Element} element @returns {Line[]} What a reading shows of it. Nothing gets a mark by this. */
export function linesOf(element) {
  let lines = readings.get(element);
  if (!lines) {
    const walk = new Walk({ untidied: true });
    walk.add(element);
    lines = withoutMarks(() => walk.batch(READ_BYTES));
    readings.set(element, lines);
  }
  return lines;
}

/** @param {Element} element @returns {Element} The row, control or paragraph whose line its text is part of. */
function blockOf(element) {
  const boxes = lineage(element);
  const row = boxes.find((box) => is(box, 'tr,[role=row]'));
  if (row && collapse(row.textContent).length < LONGEST_ROW) return row;
  return boxes.find((box) => CONTROL_ROLES.has(roleOf(box)) || !continuesSentence(box)) ?? element;
}

/** @param {Element} element @returns {boolean} */
function continuesSentence(element) {
  const { display } = getComputedStyle(element);
  return (
    display.startsWith('inline') ||
    display === 'contents' ||
    PHRASING_TAGS.has(element.localName) ||
    isDigitGroup(element)
  );
}
