// Remembers what a toast or a live region says, since it may be gone before the page is next read.

import { forgetCallCaches } from './cache.js';
import { collapse, is, isElement, lineage } from './dom.js';
import { tellServer } from './leaving.js';
import { linesOf } from './occurrences.js';
import { CONTROLS } from './roles.js';
import { collectSecrets, FIELDS } from './secrecy.js';
/** @import { Line } from './walk.js' */

const LIVE_REGIONS = '[role=alert],[role=status],output,[aria-live]:not([aria-live=off])';
const NOT_MESSAGES = 'dialog,[role=dialog],[role=menu],[role=listbox],[role=tooltip],[role=progressbar],nav';
/** How the class or the id of a message that is no live region calls it. */
const MESSAGE_NAME = /(?:^|[\s_-])(?:err|toast|alert|snack|flash|notice|warn|msg)/i;
const LONGEST_MESSAGE = 600;
const MOST_CONTROLS = 3;
const MOST_SUSPECTS = 40;
const MOST_REMEMBERED = 12;
/** A toast fades in, so what has changed is looked at a few times. */
const LOOKS = 3;
const LOOK_EVERY_MS = 120;

/** @type {Map<Element, number>} What has changed lately, with the looks that it has left. */
const suspects = new Map();
/** @type {{box: Element, line: Line}[]} */
let remembered = [];
let isLookDue = false;

const changes = new MutationObserver(noteChanges);

/** @param {MutationRecord[]} records */
function noteChanges(records) {
  for (const record of records.slice(-MOST_SUSPECTS)) {
    for (const node of record.type === 'childList' ? record.addedNodes : [record.target]) {
      const element = isElement(node) ? node : node.parentElement;
      if (element && suspects.size < MOST_SUSPECTS) suspects.set(element, LOOKS);
    }
  }
  lookSoon();
}

/** Starts at the first reading, so that it costs nothing while the page is parsed. */
export function watchMessages() {
  const attributeFilter = ['class', 'style', 'hidden'];
  changes.observe(document, { subtree: true, childList: true, characterData: true, attributeFilter });
}

function lookSoon() {
  if (isLookDue || suspects.size === 0) return;
  isLookDue = true;
  setTimeout(() => {
    isLookDue = false;
    lookForMessages();
  }, LOOK_EVERY_MS);
}

export function lookForMessages() {
  noteChanges(changes.takeRecords());
  forgetCallCaches();
  for (const [element, looks] of suspects) {
    const boxes = element.isConnected ? messageBoxesAt(element) : [];
    if (looks === 1 || boxes.length === 0) suspects.delete(element);
    else suspects.set(element, looks - 1);
    for (const box of boxes) for (const line of saidBy(box)) remember(box, line);
  }
  lookSoon();
}

/** @param {Element} element @returns {Element[]} The live regions around or in it, or the small box that floats it. */
function messageBoxesAt(element) {
  const region = element.closest(LIVE_REGIONS);
  if (region) return [isMessage(region) ? region : element].filter(isMessage);
  if (is(element, 'html,body')) return [];
  const inside = [...element.querySelectorAll(LIVE_REGIONS)].slice(0, MOST_CONTROLS).filter(isMessage);
  if (inside.length > 0 || element.closest(NOT_MESSAGES) || element.querySelector(NOT_MESSAGES)) return inside;
  const boxes = lineage(element).slice(0, 5);
  return [boxes.find(floats) ?? boxes.slice(0, 2).find(isCalledMessage) ?? []].flat().filter(isMessage);
}

/** @param {Element} box @returns {boolean} */
function isCalledMessage(box) {
  return MESSAGE_NAME.test(`${box.getAttribute('class')} ${box.getAttribute('id')}`) && !box.querySelector(FIELDS);
}

/** @param {Element} box @returns {boolean} */
function floats(box) {
  const { position } = getComputedStyle(box);
  return position === 'fixed' || (position === 'absolute' && box.parentElement === document.body);
}

/** @param {Element} box @returns {boolean} */
function isMessage(box) {
  return box.querySelectorAll(CONTROLS).length <= MOST_CONTROLS && collapse(box.textContent).length <= LONGEST_MESSAGE;
}

/** @param {Element} box @returns {Line[]} */
function saidBy(box) {
  return linesOf(box).filter((line) => ['text', 'heading'].includes(line.role) && /\p{L}/u.test(line.name));
}

/** @param {Line} one @param {Line} other @returns {boolean} Whether only a count or a clock differs. */
function saysTheSame(one, other) {
  return one.name.replace(/\d+/g, '') === other.name.replace(/\d+/g, '');
}

/** @param {Element} box @param {Line} line */
function remember(box, line) {
  const others = remembered.filter((other) => other.box !== box || !saysTheSame(other.line, line));
  // The document may be gone before it is next read.
  if (others.length === remembered.length) tellServer({ showing: [line], secrets: collectSecrets() });
  remembered = [...others, { box, line }].slice(-MOST_REMEMBERED);
}

/** @returns {Line[]} What was said since the last time, and is no longer shown. */
export function takePassedMessages() {
  const passed = remembered.filter(
    ({ box, line }) => !box.isConnected || !saidBy(box).some((now) => saysTheSame(now, line)),
  );
  remembered = remembered.filter((message) => !passed.includes(message));
  return passed.map(({ line }) => line);
}
