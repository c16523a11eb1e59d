// Watches what a gesture sets going in the page.

import { is, isElement } from './dom.js';
import { nextTask } from './keys.js';
import { expectRenaming, noteChange } from './renaming.js';
import { shadowRoots } from './shadows.js';
import { noteChangeDuringPress } from './shield.js';
import { awaitFirstDrawing } from './startup.js';

const MOST_CHANGED_NODES = 2000;
const LONGEST_ANIMATION_MS = 500;
/** A dialog often slides in only once its backdrop has faded in. */
const MOST_CHAINED_ANIMATIONS = 3;
const MOST_FADING_NODES = 50;
/** For a page that draws no frames. */
const FRAME_TIMEOUT_MS = 60;

/** @type {Map<Node, boolean>} Each with whether it was added. */
const changedNodes = new Map();
const changes = new MutationObserver(noteChanges);
/** @type {Set<Animation>} */
let earlierAnimations = new Set();

/** Set by a change to a plain field, which seldom needs a frame to show its effect. */
let onlyEdited = false;

export function noteOnlyEdited() {
  onlyEdited = true;
}

/** @type {Promise<number> | undefined} The frame after a gesture's last event, with the count of changes before it. */
let frameAfterGesture;
let changeCount = 0;

/** A gesture's own events make the page draw at once, and the frame after that is a whole interval away. */
export function noteRelease() {
  let countBefore = -1;
  requestAnimationFrame(() => (countBefore = changeCount));
  frameAfterGesture = nextFrame().then(() => countBefore);
}

export function watchChanges() {
  onlyEdited = false;
  frameAfterGesture = undefined;
  expectRenaming(false);
  changedNodes.clear();
  earlierAnimations = new Set(allAnimations());
  changes.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
}

/** @param {MutationRecord[]} records */
function noteChanges(records) {
  noteChangeDuringPress();
  changeCount++;
  for (const record of records) {
    if (changedNodes.size >= MOST_CHANGED_NODES) return;
    noteChange(record.target);
    for (const node of record.addedNodes) changedNodes.set(node, true);
    if (record.type !== 'childList' && !changedNodes.has(record.target)) changedNodes.set(record.target, false);
  }
}

/** @returns {[Node, boolean][]} Each with whether it was added. */
export function takeChangedNodes() {
  changes.disconnect();
  const nodes = [...changedNodes];
  changedNodes.clear();
  return nodes;
}

/** @returns {Promise<void>} Resolves once the page has drawn a frame and run the tasks queued behind it. */
function nextFrame() {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, FRAME_TIMEOUT_MS);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      setTimeout(resolve);
    });
  });
}

/** @returns {Animation[]} */
function allAnimations() {
  return [document, ...shadowRoots].flatMap((scope) => scope.getAnimations());
}

/** @param {Animation} animation @returns {boolean} Whether it is new, short, and brings something in or out. */
function isRevealing(animation) {
  const { effect } = animation;
  return (
    !earlierAnimations.has(animation) &&
    effect instanceof KeyframeEffect &&
    Number(effect.getComputedTiming().endTime) <= LONGEST_ANIMATION_MS &&
    effect
      .getKeyframes()
      .some((frame) =>
        ['opacity', 'transform', 'height', 'maxHeight', 'visibility', 'left', 'right'].some((key) => key in frame),
      )
  );
}

/** @returns {Promise<unknown>} Resolves once the page has no task waiting, such as the next slice of a rendering. */
function idle() {
  const signal = AbortSignal.timeout(FRAME_TIMEOUT_MS);
  return Reflect.get(globalThis, 'scheduler')
    .postTask(() => undefined, { priority: 'background', signal })
    .catch(() => undefined);
}

/** @param {Promise<number>} frame @returns {Promise<boolean>} Whether nothing has changed in it or after it. */
async function isAtRestSince(frame) {
  const countBefore = await frame;
  await idle();
  return changeCount === countBefore;
}

/**
 * Waits for the next frame, and for what is fading or sliding in.
 * @param {{is_uneventful: boolean}} request True if the gesture has started no request and no navigation.
 */
export async function quiet({ is_uneventful: isUneventful }) {
  await awaitFirstDrawing();
  const [wasEdit, frame] = isUneventful ? [onlyEdited, frameAfterGesture] : [];
  [onlyEdited, frameAfterGesture] = [false, undefined];
  if (wasEdit || frame) await nextTask();
  if (wasEdit && changedNodes.size === 0) return;
  if (!frame || !(await isAtRestSince(frame))) await nextFrame();
  const isPending = () =>
    !allAnimations().some(isRevealing) && [...changedNodes.keys()].slice(0, MOST_FADING_NODES).some(isAboutToFadeIn);
  for (const end = performance.now() + LONGEST_ANIMATION_MS / 2; performance.now() < end && isPending();) {
    await nextChange({ ms: end - performance.now() });
  }
  for (let round = 0; round < MOST_CHAINED_ANIMATIONS; round++) {
    const revealing = allAnimations().filter(isRevealing);
    if (revealing.length === 0) return;
    for (const animation of revealing) earlierAnimations.add(animation);
    const limit = new Promise((resolve) => setTimeout(resolve, LONGEST_ANIMATION_MS));
    await Promise.race([Promise.allSettled(revealing.map((animation) => animation.finished)), limit]);
    await nextFrame();
  }
}

/**
 * @param {Node} node
 * @returns {boolean} Whether it has its place but is still transparent, as a toast is until a timer shows it.
 */
function isAboutToFadeIn(node) {
  if (!isElement(node) || !node.checkVisibility()) return false;
  const { opacity, transitionProperty, transitionDuration } = getComputedStyle(node);
  return (
    opacity === '0' &&
    ((/opacity|all/.test(transitionProperty) && parseFloat(transitionDuration) > 0) ||
      is(node, '[class*=-enter],[class*=-appear]'))
  );
}

/** @param {{ms: number}} request @returns {Promise<void>} Resolves a frame after the next change, or after `ms`. */
export async function nextChange({ ms }) {
  await new Promise((resolve) => {
    const done = () => {
      observer.disconnect();
      resolve(undefined);
    };
    const observer = new MutationObserver(done);
    observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    setTimeout(done, ms);
  });
  await nextFrame();
}
