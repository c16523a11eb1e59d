// Reads and writes a code editor by its own copy and paste. It draws only the lines in view, and it indents and closes
// brackets as keys are typed, but it copies and pastes exactly. The events carry their own data: the clipboard is not
// touched.

import { is } from './dom.js';
import { nextTask, strike } from './keys.js';
import { codeEditorOf } from './roles.js';

const COMMAND_KEY = navigator.platform.startsWith('Mac') ? { metaKey: true } : { ctrlKey: true };
const PASTE_ECHO_MS = 1000;

let pastedAt = -Infinity;

/** @returns {boolean} Whether an editor may still be answering a paste, as Monaco does by asking for the clipboard. */
export function hasJustPasted() {
  return performance.now() - pastedAt < PASTE_ECHO_MS;
}

/** @param {Element} field @returns {boolean} Whether it takes the keys of a terminal, which has no text to replace. */
export function isTerminal(field) {
  return /xterm|terminal/i.test(codeEditorOf(field)?.getAttribute('class') ?? '');
}

/** @param {Element} field @returns {boolean} */
export function isCodeEditor(field) {
  return is(field, '.cm-content,.CodeMirror-code') || (codeEditorOf(field) !== undefined && !isTerminal(field));
}

/** @param {Element} field */
async function selectAll(field) {
  if (field instanceof HTMLElement && field.isContentEditable) {
    getSelection()?.selectAllChildren(field); // For an editor that binds no key to it.
    await nextTask();
  }
  strike(field, 'a', COMMAND_KEY);
  await nextTask();
}

/**
 * @param {Element} field
 * @param {'copy' | 'paste'} type
 * @param {DataTransfer} clipboardData
 * @returns {boolean} Whether the editor took the event.
 */
function exchange(field, type, clipboardData) {
  const event = new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true });
  return !field.dispatchEvent(event);
}

/** @param {Element} field It has the focus. @returns {Promise<string | undefined>} Its whole text, if it gives that. */
export async function readCode(field) {
  await selectAll(field);
  const copied = new DataTransfer();
  const isTaken = exchange(field, 'copy', copied);
  // CodeMirror 5 leaves the copying to the browser, with the text selected in its field.
  const selected = is(field, '.CodeMirror textarea') ? Reflect.get(field, 'value') : undefined;
  const text = isTaken ? copied.getData('text/plain') : selected;
  strike(field, 'ArrowRight');
  // With nothing to select, editors copy the line that the cursor is in.
  return text?.replaceAll('\r\n', '\n').replace(/^\n$/, '');
}

/** @param {Element} field It has the focus. @param {string} text @returns {Promise<boolean>} Whether it took it. */
export async function writeCode(field, text) {
  await selectAll(field);
  if (text === '') {
    strike(field, 'Backspace');
    return true;
  }
  const pasted = new DataTransfer();
  pasted.setData('text/plain', text);
  pastedAt = performance.now();
  return exchange(field, 'paste', pasted);
}
