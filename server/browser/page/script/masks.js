// Lists everything in view that a picture might have to hide. It prunes nothing: a missed box is a leak.

import { framePlacement } from './aim.js';
import {
  collapse, flatChildren, is, isDigitGroup, isElement, isFrame, lineage, PHRASING_TAGS, shadowOf, SILENT_TAGS,
} from './dom.js';
import { isSecretImage } from './presented.js';
import { pageFacts } from './read.js';
import { ids, Refusal } from './registry.js';
import { isEditor } from './roles.js';
import { collectSecrets, rawValue, secrecyOf, withoutPresentedSecrets } from './secrecy.js';
import { overlaps, textBox, viewportBox } from './visibility.js';
/** @import { Box } from './visibility.js' */

const MOST_SCANNED_NODES = 300_000;

/** @param {Box} box @returns {number[]} */
function corners(box) {
  return [box.left, box.top, box.right, box.bottom];
}

/** `boxes` are always hidden; the server decides on `texts` and `frames`. */
export function scanForMasks() {
  if (visualViewport && visualViewport.scale !== 1)
    throw new Refusal('capture_unavailable', 'The page is pinch-zoomed');
  const view = viewportBox();
  /** @type {number[][]} */
  const boxes = [];
  /** @type {{text: string, boxes: number[][]}[]} */
  const texts = [];
  /** @type {{id: number, box: number[], x: number, y: number, scale: number, warped: boolean}[]} */
  const frames = [];
  let scanned = 0;

  /** @param {Element} element @param {string} text @param {Box[]} at */
  const offer = (element, text, at) => {
    if (withoutPresentedSecrets(element, collapse(text)) === collapse(text))
      texts.push({ text, boxes: at.map(corners) });
    else boxes.push(...at.map(corners));
  };

  /** @param {Element} element @returns {boolean} Whether it has no text of its own to scan. */
  const scanWidget = (element) => {
    const isField = is(element, 'input,select,textarea') || (isEditor(element) && secrecyOf(element) !== '');
    if (!isField && !isFrame(element) && !is(element, 'img,canvas,svg')) return false;
    const box = element.getBoundingClientRect();
    if (!overlaps(box, view)) return true;
    if (isFrame(element))
      frames.push({ id: ids.of(element), box: corners(box), ...framePlacement(element), warped: isWarped(element) });
    else if (isField ? secrecyOf(element) : isSecretImage(element)) boxes.push(corners(box));
    else if (isField) offer(element, `${rawValue(element)} ${element.getAttribute('placeholder') ?? ''}`, [box]);
    return element.localName !== 'svg';
  };

  /** @param {Element} element @param {Text[] | null} sentence The text of the block that a phrase belongs to. */
  const scan = (element, sentence) => {
    if (SILENT_TAGS.has(element.localName) || scanWidget(element)) return;
    const continues =
      sentence !== null &&
      (PHRASING_TAGS.has(element.localName) || is(element, 'td,th,slot') || isDigitGroup(element));
    const pieces = continues ? sentence : [];
    for (const child of flatChildren(element)) {
      if (++scanned > MOST_SCANNED_NODES)
        throw new Refusal('capture_unavailable', 'The page is too large to check for secrets');
      if (child instanceof Text && child.data.trim() !== '') pieces.push(child);
      else if (isElement(child)) scan(child, pieces);
    }
    if (continues || pieces.length === 0) return;
    const at = pieces.map(textBox);
    if (!at.some((box) => overlaps(box, view))) return;
    offer(element, pieces.map((piece) => piece.data).join(''), at);
    if (pieces.length > 1)
      pieces.forEach((piece, index) => offer(piece.parentElement ?? element, piece.data, [at[index]]));
  };

  if (document.documentElement) scan(document.documentElement, null);
  return { boxes, texts, frames, secrets: collectSecrets(), page: pageFacts() };
}

/**
 * @param {Element} element
 * @returns {boolean} Whether it is turned, flipped or stretched, so that boxes inside cannot be placed.
 */
function isWarped(element) {
  return lineage(element).some((ancestor) => {
    const { transform, rotate } = getComputedStyle(ancestor);
    const { a, b, c, d, is2D } = new DOMMatrix(transform);
    return rotate !== 'none' || !is2D || b !== 0 || c !== 0 || a !== d || a < 0;
  });
}

/**
 * @param {void} _
 * @param {Document | ShadowRoot} scope
 * @returns {string} Every text and value, seen or not, one a line.
 */
export function allText(_, scope = document) {
  const pieces = [];
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  while (pieces.length < MOST_SCANNED_NODES && walker.nextNode()) {
    const node = walker.currentNode;
    const shadow = isElement(node) && shadowOf(node);
    if (shadow) pieces.push(allText(undefined, shadow));
    else if (isElement(node)) pieces.push(is(node, 'input:not([type=hidden]),textarea') ? rawValue(node) : '');
    else if (!SILENT_TAGS.has(node.parentElement?.localName ?? '')) pieces.push(node.nodeValue?.trim());
  }
  return pieces.filter(Boolean).join('\n');
}
