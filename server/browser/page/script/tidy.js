// Drops the lines of a batch that tell a model nothing new.

import { LONGEST_CLICKABLE_NAME } from './lines.js';
import { FIELD_ROLES } from './roles.js';
/** @import { Search } from './search.js' */
/** @import { Line } from './walk.js' */

const WRAPPER_ROLES = ['listitem', 'form', 'group'];

/**
 * @param {Line[]} lines
 * @param {{markdown?: boolean, search?: Search}} options A search keeps repeated words, since they may be what it
 *   found.
 * @returns {Line[]}
 */
export function tidied(lines, { markdown, search }) {
  if (markdown) return without(lines, isLoneWrapper);
  const said = search ? lines : [repeatsItsParent, repeatsItsShape].reduce(without, lines);
  return [isLinkedHeading, isLoneWrapper, isItemWithHead, isMarkedItemOfOneText].reduce(without, said);
}

/**
 * @param {Line[]} lines
 * @param {(lines: Line[], at: number) => boolean} yields May hand the line's place to those beneath it.
 */
function without(lines, yields) {
  return lines.filter((_, at) => !yields(lines, at));
}

/** @param {Line[]} lines @param {number} at @returns {boolean} Whether one line, and no more, lies beneath it. */
function holdsOne(lines, at) {
  const { depth } = lines[at];
  return lines[at + 1]?.depth > depth && !(lines[at + 2]?.depth > depth);
}

/** @param {Line} line @returns {boolean} */
function isBare(line) {
  return !line.name && !line.mark && !line.level;
}

/**
 * @param {Line[]} lines
 * @param {number} at
 * @returns {boolean} A legend, or "Add to cart" on the button "Add Blue kettle to cart".
 */
function repeatsItsParent(lines, at) {
  const [parent, line] = [lines[at - 1], lines[at]];
  if (line.role !== 'text' || !parent || parent.depth >= line.depth || lines[at + 1]?.depth > line.depth) return false;
  if (!parent.mark) return parent.name === line.name;
  const words = line.name.toLowerCase().split(' ');
  for (const word of parent.name.toLowerCase().split(' ')) if (word === words[0]) words.shift();
  return words.length === 0 && parent.name.length <= LONGEST_CLICKABLE_NAME && !FIELD_ROLES.has(parent.role);
}

/** @param {Line[]} lines @param {number} at @returns {boolean} The label that gave the shape before it its name. */
function repeatsItsShape(lines, at) {
  const [shape, line] = [lines[at - 1], lines[at]];
  const isLeaf = line.role === 'text' && !(lines[at + 1]?.depth > line.depth);
  return isLeaf && shape?.role === 'generic' && shape.name === line.name;
}

/**
 * @param {Line[]} lines
 * @param {number} at
 * @returns {boolean} A heading that is one link becomes a state of that link.
 */
function isLinkedHeading(lines, at) {
  const [line, link] = [lines[at], lines[at + 1]];
  if (line.role !== 'heading' || line.mark || !holdsOne(lines, at) || link.role !== 'link' || link.name !== line.name)
    return false;
  Object.assign(link, { depth: line.depth, states: ['heading', ...(link.states ?? [])] });
  return true;
}

/** @param {Line[]} lines @param {number} at @returns {boolean} */
function isLoneWrapper(lines, at) {
  const line = lines[at];
  // Hovering or dragging an item's one link does the same to the item.
  const isItsLink = line.role === 'listitem' && !line.name && lines[at + 1]?.role === 'link';
  if (!WRAPPER_ROLES.includes(line.role) || !(isBare(line) || isItsLink) || !holdsOne(lines, at)) return false;
  lines[at + 1].depth = line.depth;
  return true;
}

/**
 * @param {Line[]} lines
 * @param {number} at
 * @returns {boolean} An item's first line stands for the item, with the rest beneath it.
 */
function isItemWithHead(lines, at) {
  const [line, head] = [lines[at], lines[at + 1]];
  if (line.role !== 'listitem' || !isBare(line) || !(head?.depth > line.depth) || head.group || head.role === 'iframe')
    return false;
  head.depth = line.depth;
  return true;
}

/** @param {Line[]} lines @param {number} at @returns {boolean} The text becomes the item's line, with its mark. */
function isMarkedItemOfOneText(lines, at) {
  const [line, text] = [lines[at], lines[at + 1]];
  if (line.role !== 'listitem' || !line.mark || line.name || !holdsOne(lines, at) || text.role !== 'text') return false;
  Object.assign(text, { ...line, name: text.name, group: undefined });
  return true;
}
