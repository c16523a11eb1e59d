// Tells a target that the server's own hover or typing has reworded from one that now stands for something else.

import { lineage } from './dom.js';
import { isRewording } from './words.js';

/** @typedef {{role: string, name: string, item: string}} Description What an identity is the digest of. */

const KEPT_DESCRIPTIONS = 4;
const FARTHEST_RENAMED = 4;

/** @type {WeakMap<Element, Map<number, Description>>} */
const descriptions = new WeakMap();
/** @type {WeakSet<Element>} What changed under the server's own hover or typing since the model last read the page. */
let touched = new WeakSet();
/** @type {Element | undefined} What the pointer is on its way to. It may take any words, as "Following" does. */
let hovered;
let isTyping = false;

/** @param {Element} element @param {number} identity @param {Description} description */
export function noteDescription(element, identity, description) {
  const known = descriptions.get(element) ?? new Map();
  known.delete(identity);
  descriptions.set(element, known.set(identity, description));
  if (known.size > KEPT_DESCRIPTIONS) known.delete(known.keys().next().value);
}

/** @param {boolean} [typing] Whether the gesture that begins is typing. */
export function expectRenaming(typing = true) {
  isTyping = typing;
  if (typing) hovered = undefined;
}

/** @param {Node} changed */
export function noteChange(changed) {
  if (isTyping) for (const element of lineage(changed).slice(0, FARTHEST_RENAMED)) touched.add(element);
}

/** @param {Element} element The pointer is about to come to it. */
export function noteHovered(element) {
  touched.add((hovered = element));
}

/** @param {Element} element What changes from now on may be the effect of the press, which must not be made twice. */
export function notePressed(element) {
  touched.delete(element);
}

export function forgetRenamings() {
  touched = new WeakSet();
  hovered = undefined;
  isTyping = false;
}

/**
 * @param {Element} element
 * @param {number} former
 * @param {number} present
 * @returns {boolean} Whether it is still the same control in the same row. It must be judged again all the same.
 */
export function isReworded(element, former, present) {
  const [before, after] = [former, present].map((identity) => descriptions.get(element)?.get(identity));
  if (!before || !after || !touched.has(element) || before.role !== after.role) return false;
  const pieces = after.item.split('\n');
  const isSameRow = before.item.split('\n').every((piece) => piece === before.name || pieces.includes(piece));
  return isSameRow && (element === hovered || isRewording(before.name, after.name));
}
