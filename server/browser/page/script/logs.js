// Finds where a long text of many inline pieces, such as a coloured log, can be cut so that only a part is measured.

import { oncePerCall } from './cache.js';
import { isElement } from './dom.js';
import { textBox } from './visibility.js';
/** @import { Search } from './search.js' */
/** @import { Box } from './visibility.js' */

const FEWEST_PIECES = 1000;
/** About how many pieces are read between two cuts. */
export const PIECES_A_PART = 200;
const SAMPLED_PIECES = 40;
const CONTEXT_CHARACTERS = 16_000;
/** The value of such a line stands in the next one. */
const GOES_ON = /[:=]\s*(?:[|>]-?\s*)?$/;

/** @type {() => string[]} The texts around this call's cuts. They tell the server which words of a part are secret. */
export const cutContexts = oncePerCall(() => []);

/** @param {Node[]} nodes @returns {boolean} Whether they are very many, and make lines without being blocks. */
export function isLog(nodes) {
  if (nodes.length < FEWEST_PIECES) return false;
  const elements = nodes.slice(0, SAMPLED_PIECES).filter(isElement);
  if (elements.length === 0) return false;
  const { display, whiteSpaceCollapse } = getComputedStyle(elements[0]);
  return display === 'inline' && (whiteSpaceCollapse !== 'collapse' || elements.some(isBreak));
}

/** @param {Node} node @returns {boolean} */
function isBreak(node) {
  return isElement(node) && node.localName === 'br';
}

/** @param {Node} node @returns {string} */
function textOf(node) {
  if (isBreak(node)) return '\n';
  return isElement(node) || node instanceof Text ? (node.textContent ?? '') : '';
}

/**
 * @param {Node[]} nodes
 * @param {number} from
 * @param {1 | -1} step
 * @param {number} least
 * @returns {string} That many characters from there on, or back.
 */
function textFrom(nodes, from, step, least) {
  let text = '';
  for (let at = from; nodes[at] && text.length < least; at += step)
    text = step > 0 ? text + textOf(nodes[at]) : textOf(nodes[at]) + text;
  return text;
}

/**
 * @param {Node[]} nodes
 * @param {number} from
 * @param {1 | -1} step
 * @returns {number} The nearest start of a line in that direction that parts no secret, or else the list's end.
 */
export function cutNear(nodes, from, step) {
  for (let at = from; at > 0 && at < nodes.length; at += step) {
    if (!textOf(nodes[at - 1]).endsWith('\n') && !textOf(nodes[at]).startsWith('\n')) continue;
    if (GOES_ON.test(textFrom(nodes, at - 1, -1, 8).slice(-8))) continue;
    const before = textFrom(nodes, at - 1, -1, CONTEXT_CHARACTERS);
    if (before.lastIndexOf('-----BEGIN ') <= before.lastIndexOf('-----END ')) return at;
  }
  return step > 0 ? nodes.length : 0;
}

/** @param {Node[]} nodes @param {number} cut A part that is read begins or ends there. */
export function noteCut(nodes, cut) {
  if (cut === 0 || cut === nodes.length) return;
  const before = textFrom(nodes, cut - 1, -1, CONTEXT_CHARACTERS);
  cutContexts().push(before + textFrom(nodes, cut, 1, CONTEXT_CHARACTERS / 8));
}

/** @param {Node[]} part @param {Search} search @returns {boolean} */
export function mayHold(part, search) {
  const isSuspect = (/** @type {Node} */ node) => isElement(node) && search.suspects.has(node);
  return search.mayBeIn(part.map(textOf).join('')) || part.some(isSuspect);
}

/** @param {Node[]} nodes @param {Box} view @returns {[number, number]} The cuts around the lines in view. */
export function cutsAround(nodes, view) {
  const first = firstWhere(nodes, (box) => box.bottom > view.top);
  const last = firstWhere(nodes, (box) => box.top >= view.bottom);
  const start = first < nodes.length ? cutNear(nodes, first, -1) : first;
  return [start, last > start ? cutNear(nodes, last, 1) : start];
}

/** @param {Node[]} nodes @param {(box: DOMRect) => boolean} isPast @returns {number} Found by halving. */
function firstWhere(nodes, isPast) {
  let [low, high] = [0, nodes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const box = firstBox(nodes.slice(middle, middle + PIECES_A_PART));
    if (!box || isPast(box)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** @param {Node[]} nodes @returns {DOMRect | undefined} That of the first one that is drawn. */
function firstBox(nodes) {
  for (const node of nodes) {
    const box = isElement(node) ? node.getBoundingClientRect() : textBox(node);
    if (box.height > 0) return box;
  }
  return undefined;
}
