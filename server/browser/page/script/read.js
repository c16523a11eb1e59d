// The reads that the server asks for, and what it needs to tell what a gesture changed.

import { childrenOf, elementAt, flatParent, is, isElement, lineage } from './dom.js';
import { takePassedMessages, watchMessages } from './messages.js';
import { ids, marks, Refusal } from './registry.js';
import { forgetRenamings } from './renaming.js';
import { roleOf, takesText } from './roles.js';
import { Search } from './search.js';
import { collectSecrets, FIELDS } from './secrecy.js';
import { takeChangedNodes } from './settle.js';
import { pictureOf } from './shapes.js';
import { isRendered } from './visibility.js';
import { Walk } from './walk.js';

const KEPT_WALKS = 16;
const MOST_CHANGED_ROOTS = 50;
/** On a page that marks no main part, that is all but these. */
const AROUND_MAIN = ['banner', 'navigation', 'contentinfo'];

/** @type {Map<number, Walk>} */
const walks = new Map();
/** @type {Element[]} Found by a read of the view, for the read of what changed elsewhere. */
let changedBlocks = [];

/** @returns {Element[]} What lies above the page, the topmost kinds first. */
function findLayers() {
  const dialogs = [
    ...document.querySelectorAll('dialog[open],:popover-open,[role=dialog],[role=alertdialog]'),
  ].reverse();
  const popups = [...document.querySelectorAll('[role=menu],[role=listbox]')].filter(
    (popup) =>
      isRendered(popup) &&
      lineage(popup)
        .slice(0, 3)
        .some((box) => ['absolute', 'fixed'].includes(getComputedStyle(box).position)),
  );
  const outermost = childrenOf(document.body);
  const atBottom = elementAt(innerWidth / 2, innerHeight - 24);
  const fixed = [
    ...outermost.slice(-12).reverse(),
    ...outermost.slice(0, 6),
    ...(atBottom ? lineage(atBottom) : []),
  ].filter((element) => getComputedStyle(element).position === 'fixed');
  return [...popups, ...dialogs, ...fixed].filter(isRendered);
}

/** @param {string} role @returns {Element[]} */
function findRegions(role) {
  const candidates = document.querySelectorAll('[role],main,nav,header,footer,aside,form,section,search,dialog');
  return [...candidates].filter((element) => roleOf(element) === role && isRendered(element));
}

/**
 * Starts a walk, or continues the one with that number.
 * @param {{walk: number, resume: boolean, budget: number, next_mark: number, region?: string, contains?: string,
 *   markdown?: boolean, no_addresses?: boolean, scope?: string}} request
 */
export function read(request) {
  marks.next = request.next_mark;
  watchMessages();
  if (request.scope !== 'passed' && !request.contains) forgetRenamings();
  const walk = request.resume ? walks.get(request.walk) : startWalk(request);
  if (!walk) throw new Refusal('snapshot_stale', 'That cursor is too old');
  walks.set(request.walk, walk);
  for (const old of [...walks.keys()].slice(0, -KEPT_WALKS)) walks.delete(old);
  const lines = walk.batch(request.budget);
  if (!walk.more) walks.delete(request.walk);
  return {
    lines,
    more: walk.more,
    hidden: walk.hidden,
    too_deep: walk.tooDeep,
    next_mark: marks.next,
    messages: takePassedMessages(),
    secrets: collectSecrets(),
    page: pageFacts(),
    changed_elsewhere: request.scope === 'view' && changedBlocks.length > 0,
  };
}

/**
 * @param {{region?: string, contains?: string, markdown?: boolean, no_addresses?: boolean, scope?: string}} request
 * @returns {Walk}
 */
function startWalk({ region, contains, markdown, no_addresses: noAddresses, scope }) {
  const changed = scope === 'changed';
  const viewFirst = !contains && !markdown && !changed;
  const walk = new Walk({
    viewFirst,
    viewOnly: scope === 'view' || scope === 'passed',
    markdown,
    noAddresses,
    search: contains ? new Search(contains) : undefined,
  });
  if (!document.documentElement) return walk;
  if (scope === 'view') changedBlocks = takeChangedBlocks();
  const layers = viewFirst && !region ? findLayers() : [];
  if (scope === 'passed') for (const layer of layers) walk.leaveOut(layer);
  const whole = [...layers, document.documentElement];
  const roots = changed ? changedBlocks.splice(0) : region ? findRegions(region) : whole;
  if (region === 'main' && roots.length === 0) {
    for (const landmark of AROUND_MAIN.flatMap(findRegions)) walk.leaveOut(landmark);
    roots.push(document.documentElement);
  }
  for (const root of roots) walk.add(root);
  return walk;
}

export function pageFacts() {
  const pane = document.scrollingElement;
  return {
    url: location.href,
    title: document.title,
    content_type: document.contentType,
    viewport: {
      width: innerWidth,
      height: innerHeight,
      scroll_y: Math.round(scrollY),
      page_height: pane?.scrollHeight ?? innerHeight,
    },
  };
}

/** @returns {Element[]} The blocks not wholly in view that changed since the last gesture began. */
function takeChangedBlocks() {
  const blocks = new Set();
  for (const [node, added] of takeChangedNodes()) {
    const block =
      node.isConnected && lineage(node).find((element) => !getComputedStyle(element).display.startsWith('inline'));
    if (!block || !isRendered(block)) continue;
    const root = block.closest('tr,[role=row],select') ?? block;
    const box = root.getBoundingClientRect();
    const isNew = added && root === node;
    if ((box.top < 0 || box.bottom > innerHeight) && (isNew || box.height < 3 * innerHeight)) blocks.add(root);
    if (blocks.size >= MOST_CHANGED_ROOTS) break;
  }
  return [...blocks];
}

/** @param {{ids: number[]}} request @returns {number[]} Those of the lines that a person can no longer see. */
export function goneLines(request) {
  return request.ids.filter((id) => {
    const found = ids.find(Math.abs(id));
    const node = found instanceof HTMLAreaElement ? pictureOf(found) : found;
    const control = node && isElement(node) ? (node.closest('select') ?? node) : undefined;
    if (control && takesText(control) && !isRendered(control)) return true;
    // A field that is drawn over, like a text, is as visible as its parent.
    const element = control && !is(control, FIELDS) ? control : node && flatParent(control ?? node);
    return (
      !element ||
      node?.nodeValue === '' ||
      !(
        element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) ||
        getComputedStyle(element).display === 'contents'
      )
    );
  });
}
