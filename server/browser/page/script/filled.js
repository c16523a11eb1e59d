// Watches the fields that were filled or chosen in, since a page may set them back on a timer or as it redraws.

import { is, scopeOf } from './dom.js';
import { judgeKept } from './kept.js';
import { designation } from './lines.js';
import { hintFor } from './names.js';
import { roleOf } from './roles.js';
import { rawValue } from './secrecy.js';
import { isRendered } from './visibility.js';

const MOST_WATCHED = 50;

/**
 * @typedef {object} Filled
 * @property {Element} field
 * @property {string} text What it showed once it had taken the text.
 * @property {Document | ShadowRoot} scope
 */

/** @type {Filled[]} */
let watched = [];
/** @type {{name: string}[]} */
let untold = [];

/** @param {Element} field It is about to be filled again. */
export function forgetFilled(field) {
  watched = watched.filter((each) => successorOf(each) !== field);
}

/** @param {Element} field @param {string} text What it should go on showing. */
export function watchFilled(field, text) {
  forgetFilled(field);
  watched = [...watched, { field, text, scope: scopeOf(field) }].slice(-MOST_WATCHED);
}

/** Another gesture begins, which may rightly empty or change any field. */
export function endFilledWatch() {
  untold = takeUnkept();
  watched = [];
}

/** @returns {{name: string}[]} The fields that hold something else by now. Each is told once. */
export function takeUnkept() {
  const unkept = watched.filter((each) => {
    const field = successorOf(each);
    const kind = field instanceof HTMLInputElement ? 'line' : 'paragraphs';
    return field && judgeKept(each.text, rawValue(field), kind) === 'changed';
  });
  watched = watched.filter((each) => !unkept.includes(each));
  const names = unkept.map((each) => {
    const field = successorOf(each) ?? each.field;
    return { name: designation(field).name || hintFor(field) || roleOf(field) };
  });
  return [...untold.splice(0), ...names];
}

/** @param {Filled} filled @returns {Element | undefined} The field, or the one that the page drew in its stead. */
function successorOf({ field, scope }) {
  if (field.isConnected) return isRendered(field) ? field : undefined;
  const key = ['id', 'name', 'aria-label', 'placeholder'].find((name) => field.getAttribute(name));
  if (!key) return undefined;
  const selector = `[${key}="${CSS.escape(String(field.getAttribute(key)))}"]`;
  const twins = [...scope.querySelectorAll(selector)].filter((each) => is(each, field.localName));
  return twins.length === 1 && isRendered(twins[0]) ? twins[0] : undefined;
}
