// Narrows a walk to the parts of the page that hold a text. The server checks each find again after masking.

import { collapse, flatParent, isDigitGroup, isFrame, PHRASING_TAGS, referenced, shadowOf } from './dom.js';
import { isItem, isShortRow, ITEM_TAGS } from './items.js';
import { hintFor, labelsOf, nativeName } from './names.js';
import { rawValue } from './secrecy.js';
import { labelsOn } from './shapes.js';
import { isTerminalScreen } from './terminal.js';

const NAMING_ATTRIBUTES = ['aria-label', 'alt', 'title', 'placeholder', 'aria-valuetext'];
const LONGEST_WHOLE_ITEM = 400;

/** @param {string} text @returns {string} Without case, soft hyphens and other characters that are not drawn. */
function folded(text) {
  return text.toLowerCase().replace(/\p{Cf}/gu, '');
}

export class Search {
  /** @type {Set<Element>} Elements that may match although their text does not, with their ancestors. */
  suspects = new Set();

  /** @param {string} text */
  constructor(text) {
    this.needle = collapse(folded(text));
    this.word = this.needle.split(' ').reduce((longest, word) => (word.length > longest.length ? word : longest));
    this.findSuspects(document);
  }

  /** @param {string | null} text @returns {boolean} */
  hasWord(text) {
    return text !== null && folded(text).includes(this.word);
  }

  /** @param {string} text @returns {boolean} Whether it holds all of the needle, however it is spaced when drawn. */
  mayBeIn(text) {
    return folded(text).replace(/\s+/g, '').includes(this.needle.replaceAll(' ', ''));
  }

  /** @param {Document | ShadowRoot} scope */
  findSuspects(scope) {
    const elements = scope.querySelectorAll('*');
    for (let index = 0, count = elements.length; index < count; index++) { // Its iterator is far slower.
      const element = elements[index];
      const shadow = shadowOf(element);
      if (shadow) this.findSuspects(shadow);
      if (shadow || this.mayMatch(element)) {
        for (let at = /** @type {Element | null} */ (element); at && !this.suspects.has(at); at = flatParent(at))
          this.suspects.add(at);
      }
    }
  }

  /** @param {Element} element @returns {boolean} */
  mayMatch(element) {
    const tag = element.localName;
    if (tag === 'img' && element.hasAttribute('usemap')) return true;
    if (labelsOn(element).some((label) => this.hasWord(label.textContent))) return true;
    if (tag === 'slot' || isFrame(element) || isTerminalScreen(element)) return true;
    if (tag === 'input' || tag === 'textarea' || tag === 'select' || tag === 'button') {
      if (
        this.hasWord(`${rawValue(element)} ${nativeName(element)} ${hintFor(element) ?? ''}`) ||
        labelsOf(element).some((label) => this.hasWord(label.textContent))
      )
        return true;
    }
    return (
      element.hasAttributes() &&
      (NAMING_ATTRIBUTES.some((name) => this.hasWord(element.getAttribute(name))) ||
        referenced(element, 'aria-labelledby').some((label) => this.hasWord(label.textContent)))
    );
  }

  /**
   * @param {Element} element
   * @returns {boolean} Whether nothing in it can match. Words of a sentence are never ruled out alone.
   */
  rulesOut(element) {
    return (
      !PHRASING_TAGS.has(element.localName) &&
      !this.suspects.has(element) &&
      !this.hasWord(element.textContent) &&
      !isDigitGroup(element)
    );
  }

  /** @param {Element} element @returns {boolean} Whether a find brings the element's other lines with it. */
  takesWhole(element) {
    return (
      isItem(element) &&
      !element.querySelector(ITEM_TAGS) &&
      (collapse(element.textContent).length < LONGEST_WHOLE_ITEM || isShortRow(element))
    );
  }

  /** @param {{name: string, value?: string, hint?: string}} line @returns {boolean} */
  matches(line) {
    return collapse(folded(`${line.name} ${line.value ?? ''} ${line.hint ?? ''}`)).includes(this.needle);
  }
}
