// The text of a contenteditable element, with a line for each paragraph, and the places in it.

import { focusedElement, isElement, SILENT_TAGS } from './dom.js';
import { nextTask } from './keys.js';
import { isRendered } from './visibility.js';

export class RichText {
  text = '';
  /** @type {{at: number, node: Node}[]} Where each text node and each empty paragraph begins. */
  places = [];
  /** A line end that counts only if something follows it: after a paragraph, or for a last `br`. */
  isLineOver = false;

  /** @param {Element} editor */
  constructor(editor) {
    this.editor = editor;
    this.addChildren(editor);
  }

  /** @param {Element} parent */
  addChildren(parent) {
    const keepsSpaces = getComputedStyle(parent).whiteSpaceCollapse !== 'collapse';
    for (const node of parent.childNodes) {
      if (node instanceof Text) this.addText(node, keepsSpaces);
      else if (isElement(node) && !SILENT_TAGS.has(node.localName)) this.addElement(node);
    }
  }

  /** @param {Text} node @param {boolean} keepsSpaces */
  addText(node, keepsSpaces) {
    const isIndent = !keepsSpaces && /^[ \t\n]*$/.test(node.data) && (this.isLineOver || this.places.length === 0);
    if (isIndent || node.data === '') return;
    this.begin(node);
    this.text += keepsSpaces ? node.data : node.data.replace(/[\n\t]/g, ' ');
  }

  /** @param {Element} element */
  addElement(element) {
    if (element.localName === 'br') {
      this.begin(element);
      this.isLineOver = true;
    } else if (isRendered(element)) {
      const isBlock = !/^(inline|contents)/.test(getComputedStyle(element).display);
      this.isLineOver ||= isBlock && this.places.length > 0;
      this.addChildren(element);
      this.isLineOver ||= isBlock && this.places.length > 0;
    }
  }

  /** @param {Node} node */
  begin(node) {
    if (this.isLineOver) this.text += '\n';
    this.isLineOver = false;
    this.places.push({ at: this.text.length, node });
  }

  /**
   * @param {number} offset
   * @param {boolean} isEnd An end stays in the node before a boundary, and a start goes to the one after it.
   * @returns {[Node, number]}
   */
  pointAt(offset, isEnd) {
    const before = this.places.findLast(({ at }) => at < offset);
    const endsThere = isEnd && before?.node instanceof Text && offset <= before.at + before.node.length;
    const place = endsThere ? before : this.places.findLast(({ at }) => at <= offset);
    if (!place) return [this.editor, 0];
    const { at, node } = place;
    if (node instanceof Text) return [node, Math.min(offset - at, node.length)];
    const parent = node.parentNode ?? this.editor;
    return [parent, [...parent.childNodes].indexOf(/** @type {ChildNode} */ (node))];
  }

  /** @param {number} start @param {number} end */
  select(start, end) {
    getSelection()?.setBaseAndExtent(...this.pointAt(start, false), ...this.pointAt(end, start < end));
  }
}

/**
 * Types several lines in place of the selection. Editors drop line ends inside one insertion, and Enter may send a
 * message, so each line end comes as the input event that Enter would cause. An editor of one paragraph gets `br`s.
 * @param {Element} editor It has the focus. Typing stops if it loses that.
 * @param {string} text
 */
export async function typeLines(editor, text) {
  const pieces = text.split(/(\r?\n)/).filter(Boolean);
  if (!editor.querySelector('p,div,li')) {
    await nextTask();
    if (focusedElement() !== editor) return;
    // An empty editor that inserts text by itself makes its own paragraphs too.
    if (pieces[0].endsWith('\n') || announce(editor, 'insertText', pieces[0])) {
      if (focusedElement() === editor) document.execCommand('insertHTML', false, withLineBreaks(editor, text));
      return;
    }
    pieces.shift();
  }
  for (const piece of pieces) {
    await nextTask(); // Editors learn of a new selection a task later.
    if (focusedElement() !== editor) return;
    if (piece.endsWith('\n')) input(editor, 'insertParagraph');
    else input(editor, 'insertText', piece);
  }
}

/** @param {Element} editor @param {string} text @returns {string} The text as HTML. */
function withLineBreaks(editor, text) {
  const holder = Object.assign(document.createElement('div'), { innerText: text });
  // WordPress takes any other `br` for the browser's padding, and drops it.
  if (editor.classList.contains('block-editor-rich-text__editable'))
    for (const br of holder.children) br.setAttribute('data-rich-text-line-break', 'true');
  return holder.innerHTML;
}

/** @param {Element} editor @param {string} inputType Also the name of the browser's command. @param {string} [data] */
function input(editor, inputType, data) {
  if (announce(editor, inputType, data) && focusedElement() === editor) document.execCommand(inputType, false, data);
}

/**
 * @param {Element} editor
 * @param {string} inputType
 * @param {string} [data]
 * @returns {boolean} Whether the editor leaves the change to the browser.
 */
function announce(editor, inputType, data) {
  const range = getSelection()?.getRangeAt(0);
  const targetRanges = range ? [new StaticRange(range)] : [];
  const spreads = { bubbles: true, cancelable: true, composed: true };
  return editor.dispatchEvent(new InputEvent('beforeinput', { inputType, data, targetRanges, ...spreads }));
}
