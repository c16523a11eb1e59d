// Lists everything in view that a picture might have to hide. It prunes nothing: a missed box is a leak.

import { framePlacement } from './aim.js';
import { ROWS } from './columns.js';
import {
  collapse, flatChildren, is, isDigitGroup, isElement, isFrame, lineage, PHRASING_TAGS, shadowOf, SILENT_TAGS,
} from './dom.js';
import { isSecretImage } from './presented.js';
import { pageFacts } from './read.js';
import { ids, Refusal } from './registry.js';
import { isEditor } from './roles.js';
import { collectSecrets, rawValue, secrecyOf, secretPattern, secretsOf, shownValue } from './secrecy.js';
import { isTerminalScreen, rowsWithContext, screenOf } from './terminal.js';
import { overlaps, textBox, viewportBox } from './visibility.js';
/** @import { Box } from './visibility.js' */

/** @typedef {{text: string, box?: number[]}} Part A piece of a block's text, with its corners if it is in view. */
/** @typedef {Text | Part} Piece */

const MOST_SCANNED_NODES = 300_000;
const MOST_MEASURED_LINES = 4000;
/** A block with no more pieces than this may be a row of separate things, which are then judged one by one too. */
const MOST_SEPARATE_PIECES = 40;
const TOOLTIP_MARGIN_PX = 24;
const CONTINUES_TEXT = 'td,th,[role=cell],[role=gridcell],slot,label,var,ins,del,q,cite,wbr,br';

/** @param {Box} box @returns {number[]} */
function corners(box) {
  return [box.left, box.top, box.right, box.bottom];
}

/** `boxes` are always hidden; the server decides on `texts` and `frames`. */
export function scanForMasks() {
  if (visualViewport && visualViewport.scale !== 1)
    throw new Refusal('capture_unavailable', 'The page is pinch-zoomed');
  const scan = new Scan();
  if (document.documentElement) scan.visit(document.documentElement, null, false);
  const { boxes, texts, frames } = scan;
  return { boxes, texts, frames, secrets: collectSecrets(), page: pageFacts() };
}

class Scan {
  view = viewportBox();
  /** @type {number[][]} */
  boxes = [];
  /** @type {Part[][]} */
  texts = [];
  /** @type {{id: number, box: number[], x: number, y: number, scale: number, warped: boolean}[]} */
  frames = [];
  scanned = 0;

  /**
   * @param {Element} element
   * @param {Piece[] | null} sentence The pieces of the block that a phrase belongs to.
   * @param {boolean} inOneText Its blocks are lines of one text, as an editor's are.
   */
  visit(element, sentence, inOneText) {
    if (SILENT_TAGS.has(element.localName) || this.visitWidget(element)) return;
    if (isTerminalScreen(element)) {
      this.visitTerminal(element);
      return;
    }
    const isPhrase = PHRASING_TAGS.has(element.localName) || is(element, CONTINUES_TEXT) || isDigitGroup(element);
    const pieces = sentence && (isPhrase || inOneText) ? sentence : [];
    const isCell = element.previousElementSibling !== null && element.parentElement && is(element.parentElement, ROWS);
    if (isCell) pieces.push({ text: ' | ' });
    else if (element.localName === 'br' || (inOneText && !isPhrase)) pieces.push({ text: '\n' });
    const isInView = overlaps(element.getBoundingClientRect(), this.view);
    if (isInView) pieces.push(...generatedParts(element, '::before'));
    for (const child of flatChildren(element)) {
      if (++this.scanned > MOST_SCANNED_NODES)
        throw new Refusal('capture_unavailable', 'The page is too large to check for secrets');
      if (child instanceof Text) pieces.push(child);
      else if (isElement(child)) this.visit(child, pieces, inOneText || isEditor(element) || is(element, 'pre'));
    }
    if (isInView) pieces.push(...generatedParts(element, '::after'));
    if (pieces !== sentence) this.offerBlock(element, pieces);
  }

  /** @param {Element} element @returns {boolean} Whether it has no text of its own to scan. */
  visitWidget(element) {
    const isField = is(element, 'input,select,textarea') || (isEditor(element) && isMaskedWhole(element));
    if (!isField && !isFrame(element) && !is(element, 'img,canvas,svg')) return false;
    const box = element.getBoundingClientRect();
    if (!overlaps(box, this.view)) return true;
    if (isFrame(element)) {
      const placement = framePlacement(element);
      this.frames.push({ id: ids.of(element), box: corners(box), ...placement, warped: isWarped(element) });
    } else if (isField ? isMaskedWhole(element) : isSecretImage(element)) {
      this.boxes.push(corners(box));
    } else if (isField) {
      this.texts.push([{ text: rawValue(element) || (element.getAttribute('placeholder') ?? ''), box: corners(box) }]);
    }
    return element.localName !== 'svg';
  }

  /** @param {Element} element A terminal's screen. One whose text cannot be had is hidden whole. */
  visitTerminal(element) {
    const box = element.getBoundingClientRect();
    if (!overlaps(box, this.view)) return;
    const screen = screenOf(element);
    if (!screen) {
      this.boxes.push(corners(box));
      return;
    }
    const rows = rowsWithContext(screen);
    const rowHeight = box.height / screen.height;
    const parts = rows.map((text, at) => {
      const row = at - (rows.length - screen.height);
      const top = box.top + row * rowHeight;
      return row < 0 ? { text } : { text, box: [box.left, top, box.right, top + rowHeight] };
    });
    this.texts.push(parts);
  }

  /** @param {Element} block @param {Piece[]} pieces */
  offerBlock(block, pieces) {
    const nodes = pieces.filter((piece) => piece instanceof Text).filter((node) => node.data.trim() !== '');
    const generated = pieces.flatMap((piece) => (piece instanceof Text || !piece.box ? [] : piece));
    if (generated.length === 0 && !nodes.some((node) => overlaps(textBox(node), this.view))) return;
    const holder = is(block, ROWS) ? block : (nodes[0]?.parentElement ?? block);
    this.offer(holder, pieces.flatMap((piece) => (piece instanceof Text ? this.partsOf(piece) : piece)));
    if (generated.length > 0) this.offerWithoutGenerated(holder, pieces, generated);
    if (nodes.length === 1 || nodes.length > MOST_SEPARATE_PIECES || block.closest('pre,code')) return;
    for (const node of nodes) this.offer(node.parentElement ?? block, this.partsOf(node));
  }

  /**
   * Judges a block as a reading does too, since a style sheet's line number or bullet may part a name from its value.
   * @param {Element} holder
   * @param {Piece[]} pieces
   * @param {Part[]} generated
   */
  offerWithoutGenerated(holder, pieces, generated) {
    this.offer(holder, pieces.flatMap((piece) => {
      if (piece instanceof Text) return this.partsOf(piece);
      return piece.box ? [] : piece;
    }));
    for (const part of generated) this.texts.push([part]);
  }

  /** @param {Text} node @returns {Part[]} One for each line, where line ends are kept. */
  partsOf(node) {
    /** @param {string} text @param {Box} box @returns {Part} */
    const part = (text, box) => (overlaps(box, this.view) && text.trim() ? { text, box: corners(box) } : { text });
    const keepsLines = node.parentElement && getComputedStyle(node.parentElement).whiteSpaceCollapse !== 'collapse';
    if (!keepsLines) return [part(node.data.replace(/\s+/g, ' '), textBox(node))];
    const lines = node.data.split(/(?<=\n)/);
    if (lines.length > MOST_MEASURED_LINES) return [part(node.data, textBox(node))];
    const range = new Range();
    let start = 0;
    return lines.map((line) => {
      range.setStart(node, start);
      range.setEnd(node, start + line.trimEnd().length);
      start += line.length;
      return part(line, range.getBoundingClientRect());
    });
  }

  /** @param {Element} holder @param {Part[]} parts Hides those that the layout makes secret, and passes all on. */
  offer(holder, parts) {
    const text = parts.map((part) => part.text).join('');
    const found = secretsOf(holder, collapse(text)).flatMap((secret) => [...text.matchAll(secretPattern(secret))]);
    let end = 0;
    for (const { text: own, box } of parts) {
      const start = end;
      end += own.length;
      if (box && found.some((secret) => secret.index < end && secret.index + secret[0].length > start))
        this.boxes.push(box);
    }
    this.texts.push(parts);
  }
}

/**
 * @param {Element} element
 * @param {'::before' | '::after'} pseudo
 * @returns {Part[]} The words that a style sheet adds. No script can measure them, so their box is a generous one.
 */
function generatedParts(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  if (!style.content.includes('"') || style.display === 'none' || style.visibility !== 'visible') return [];
  const strings = [...style.content.matchAll(/url\("[^"]*"\)|"((?:[^"\\]|\\.)*)"/g)];
  const text = strings.map(([, string]) => string ?? '').join('').replace(/\\a /g, '\n').replace(/\\(.)/g, '$1');
  if (!/[\p{L}\p{N}]/u.test(text)) return [];
  const { left, top, right, bottom } = element.getBoundingClientRect();
  if (style.position !== 'absolute' && style.position !== 'fixed')
    return [{ text, box: [left, top, Math.max(right, left + element.scrollWidth), bottom] }];
  // A tooltip lies beside its element. One that is placed against another box may lie anywhere.
  const apart = `\n${text}\n`;
  const isBeside = style.position === 'absolute' && getComputedStyle(element).position !== 'static';
  if (!isBeside) return [{ text: apart, box: corners(viewportBox()) }];
  const [x, y, width, height] = [style.left, style.top, style.width, style.height].map((size) => parseFloat(size) || 0);
  const [across, down] = [width + TOOLTIP_MARGIN_PX, height + TOOLTIP_MARGIN_PX];
  return [{ text: apart, box: [left + x - across, top + y - down, left + x + 2 * across, top + y + 2 * down] }];
}

/** @param {Element} field @returns {boolean} */
function isMaskedWhole(field) {
  return secrecyOf(field) !== '' || shownValue(field) !== rawValue(field);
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
