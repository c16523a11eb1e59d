// What a person can see. A Sight is what an element inherits from the boxes around it.

import { callCache } from './cache.js';
import { childrenOf, flatParent, is, lineage } from './dom.js';

/**
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 * @typedef {object} Sight
 * @property {Box} reach What scrolling can bring into view.
 * @property {Box} absoluteReach The same for absolutely positioned descendants, which escape some clips.
 * @property {Box} view What is in view now.
 * @property {boolean} veiled Made transparent or clipped away, with everything inside.
 * @property {Element | null} painter The nearest element with a background.
 */

const SMALLEST_TEXT_PX = 4;
const FAINTEST_OPACITY = 0.06;
/** Summed over red, green and blue. */
const SMALLEST_COLOUR_DISTANCE = 24;
const SMALLEST_POPUP_PX = 24;
const FAR_OFF_PX = 3000;

/** @param {Box} a @param {Box} b @returns {Box} */
export function intersection(a, b) {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** @param {Box} a @param {Box} b @returns {boolean} Whether they share more than a sliver. */
export function overlaps(a, b) {
  return (
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1
  );
}

/** @returns {Box} */
export function viewportBox() {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

/** @param {Element} element @returns {boolean} */
export function isRendered(element) {
  return element.checkVisibility({ visibilityProperty: true }) || getComputedStyle(element).display === 'contents';
}

/** @param {Element} pane @param {Box} box @returns {Box} The pane's whole content, wherever it is scrolled to. */
function scrollArea(pane, box) {
  const { direction, flexDirection } = getComputedStyle(pane);
  const left = (direction === 'rtl' ? box.right - pane.scrollWidth : box.left) - pane.scrollLeft;
  const top = (flexDirection === 'column-reverse' ? box.bottom - pane.scrollHeight : box.top) - pane.scrollTop;
  return {
    left: Math.min(left, box.left),
    right: Math.max(left + pane.scrollWidth, box.right),
    top: Math.min(top, box.top),
    bottom: Math.max(top + pane.scrollHeight, box.bottom),
  };
}

/** @returns {Sight} */
function pageSight() {
  const view = viewportBox();
  const reach = scrollArea(document.scrollingElement ?? document.documentElement, view);
  return { reach, absoluteReach: reach, view, veiled: false, painter: null };
}

/** @param {Element} element @param {CSSStyleDeclaration} style @returns {boolean} */
export function isScrollPane(element, style) {
  return (
    element !== document.documentElement &&
    element !== document.scrollingElement &&
    /auto|scroll/.test(style.overflow) &&
    (element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1)
  );
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Box} box
 * @param {Sight} outer
 * @returns {Sight}
 */
export function sightInside(element, style, box, outer) {
  const sight = { ...outer };
  const { position, overflow } = style;
  if (position === 'fixed') {
    sight.reach = sight.view = viewportBox();
    if (is(element, ':modal,:popover-open')) sight.veiled = false;
  } else if (position === 'absolute') {
    sight.reach = outer.absoluteReach;
    sight.veiled ||= box.left > outer.view.right + FAR_OFF_PX || isClippedAway(style.clip);
  }
  sight.veiled ||=
    Number(style.opacity) < FAINTEST_OPACITY ||
    style.filter.includes('opacity(0)') ||
    isPathEmpty(style.clipPath, box);
  // What is far from the view has only a placeholder's size.
  if (style.contentVisibility === 'auto') sight.reach = { ...sight.reach, bottom: Infinity };
  if (
    overflow !== 'visible' &&
    style.display !== 'inline' &&
    style.display !== 'contents' &&
    element !== document.documentElement
  ) {
    if (isScrollPane(element, style) && overlaps(box, sight.reach)) {
      sight.reach = scrollArea(element, box);
      if (element !== document.body) sight.view = intersection(sight.view, box);
    } else if (element !== document.body) {
      sight.reach = intersection(sight.reach, clipOf(style, box));
    }
  }
  if (position !== 'static') sight.absoluteReach = sight.reach;
  if (style.backgroundColor !== 'rgba(0, 0, 0, 0)' || style.backgroundImage !== 'none') sight.painter = element;
  return sight;
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {Box} box
 * @returns {boolean} Whether it hangs from a control, as an open menu does.
 */
export function isPopup(style, box) {
  return (
    style.position === 'absolute' &&
    box.bottom - box.top > SMALLEST_POPUP_PX &&
    parseFloat(style.top) > 0 &&
    parseFloat(style.bottom) < 0
  );
}

/** @param {CSSStyleDeclaration} style @param {Box} box @returns {Box} */
function clipOf(style, box) {
  const wide = style.overflowX === 'visible' ? Infinity : 0;
  const tall = style.overflowY === 'visible' ? Infinity : 0;
  return { left: box.left - wide, right: box.right + wide, top: box.top - tall, bottom: box.bottom + tall };
}

/** @param {string} path @param {Box} box @returns {boolean} */
function isPathEmpty(path, box) {
  if (!path.startsWith('inset(')) return /^(circle\(0(px|%)|polygon\((0(px|%) 0(px|%),? ?)+\))/.test(path);
  const [top, right = top, bottom = top, left = right] = path.split(' round')[0].match(/-?[\d.]+%?/g) ?? [];
  /** @param {number} size @param {...(string | undefined)} insets */
  const leavesNothing = (size, ...insets) =>
    insets.reduce((rest, inset = '0') => rest - parseFloat(inset) * (inset.endsWith('%') ? size / 100 : 1), size) <= 1;
  return leavesNothing(box.bottom - box.top, top, bottom) || leavesNothing(box.right - box.left, left, right);
}

/** @param {string} clip @returns {boolean} */
function isClippedAway(clip) {
  const [top, right, bottom, left] = (clip.match(/-?[\d.]+/g) ?? []).map(Number);
  return right - left <= 1 || bottom - top <= 1;
}

/** @type {Map<Element, Sight>} */
const sights = callCache();

/** @param {Element | null} element @returns {Sight} What the element's children inherit, outside a walk. */
export function sightWithin(element) {
  if (!element) return pageSight();
  const sight =
    sights.get(element) ??
    sightInside(element, getComputedStyle(element), element.getBoundingClientRect(), sightWithin(flatParent(element)));
  sights.set(element, sight);
  return sight;
}

const measuringRange = new Range();

/** @param {Node} text @returns {DOMRect} */
export function textBox(text) {
  measuringRange.selectNodeContents(text);
  return measuringRange.getBoundingClientRect();
}

/**
 * @param {Box} box
 * @param {Element} parent
 * @param {CSSStyleDeclaration} style
 * @param {Sight} sight
 * @returns {boolean}
 */
export function isTextLegible(box, parent, style, sight) {
  if (style.contentVisibility === 'hidden' || (parent instanceof HTMLDetailsElement && !parent.open)) return false;
  return (
    !sight.veiled &&
    style.visibility === 'visible' &&
    box.bottom - box.top >= SMALLEST_TEXT_PX &&
    parseFloat(style.fontSize) >= SMALLEST_TEXT_PX &&
    overlaps(box, sight.reach) &&
    !blendsIn(box, parent, style, sight.painter)
  );
}

/** @type {Map<string, number[]>} */
const colours = new Map();

/** @param {string} colour Any CSS colour. @returns {number[]} Red, green, blue, and alpha from 0 to 1. */
function channels(colour) {
  let parsed = colours.get(colour);
  if (!parsed) {
    parsed = colour.startsWith('rgb') ? [...(colour.match(/[\d.]+/g) ?? []).map(Number), 1] : paintedChannels(colour);
    colours.set(colour, parsed);
  }
  return parsed;
}

/** @param {string} colour @returns {number[]} */
function paintedChannels(colour) {
  const pixel = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })
  );
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pixel.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
}

/**
 * @param {Box} box
 * @param {Element} parent
 * @param {CSSStyleDeclaration} style
 * @param {Element | null} painter
 * @returns {boolean}
 */
function blendsIn(box, parent, style, painter) {
  if (parent instanceof SVGElement) return false;
  const ink = channels(style.webkitTextFillColor);
  const paint = painter && getComputedStyle(painter);
  if (ink[3] < FAINTEST_OPACITY) return paint?.backgroundClip !== 'text' && style.textShadow === 'none';
  const paper = channels(paint?.backgroundColor ?? 'rgb(255, 255, 255)');
  if (
    Math.abs(ink[0] - paper[0]) + Math.abs(ink[1] - paper[1]) + Math.abs(ink[2] - paper[2]) >
    SMALLEST_COLOUR_DISTANCE
  )
    return false;
  const paperIsKnown = paint
    ? paint.backgroundImage === 'none' && paper[3] > 0.9
    : !style.colorScheme.includes('dark');
  return paperIsKnown && style.textShadow === 'none' && !hasBackdrop(box, parent, painter);
}

/**
 * @param {Box} box
 * @param {Element} parent
 * @param {Element | null} painter
 * @returns {boolean} Whether something else is painted behind the text.
 */
function hasBackdrop(box, parent, painter) {
  /** @param {CSSStyleDeclaration} style */
  const paints = (style) =>
    style.backgroundImage !== 'none' ||
    (channels(style.backgroundColor)[3] > 0.2 && style.backgroundColor !== getComputedStyle(parent).color);
  const middle = {
    left: box.left,
    right: box.right,
    top: (box.top + box.bottom) / 2 - 1,
    bottom: (box.top + box.bottom) / 2 + 1,
  };
  for (const ancestor of lineage(parent)) {
    if (paints(getComputedStyle(ancestor, '::before')) || paints(getComputedStyle(ancestor, '::after'))) return true;
    if (ancestor === painter) return false;
    for (const other of childrenOf(ancestor.parentElement).slice(0, 20)) {
      if (other === ancestor || !overlaps(other.getBoundingClientRect(), middle)) continue;
      if (is(other, 'img,video,canvas,svg,picture,:has(img,video,canvas)') || paints(getComputedStyle(other)))
        return true;
    }
  }
  return false;
}
