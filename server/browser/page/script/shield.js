// Lets a gesture's events reach only the element that was judged. Its listeners precede the page's own.

import { obscuredBy, reaches } from './aim.js';
import { forgetCallCaches } from './cache.js';
import { currentIdentity, resolve } from './describe.js';
import { closedRoots, elementAt, focusedElement, holds } from './dom.js';
import { listensFor } from './listeners.js';
import { pointOn } from './points.js';
import { ids, Refusal } from './registry.js';
import { noteHovered, notePressed } from './renaming.js';
import { takesText } from './roles.js';
import { noteRelease, watchChanges } from './settle.js';
/** @import { Aim } from './describe.js' */
/** @import { PointAim } from './points.js' */

const PRESS_EVENTS = ['pointerdown', 'mousedown'];
const RELEASE_EVENTS = ['pointerup', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu'];
const KEY_EVENTS = ['keydown', 'keypress', 'beforeinput'];
/** A shield that the server never lowers must not lock a person out for good. The server gives up on a page sooner. */
const SHIELD_LIFETIME_MS = 20_000;

/**
 * @typedef {object} Shield
 * @property {Element | null} element Null in a document that the gesture is not meant for.
 * @property {number} identity
 * @property {string} kind 'pointer', 'drag' or 'key'.
 * @property {number} until
 * @property {Event} [press] The press that reached the element, and then its release.
 * @property {boolean} [answeredFocus] The press gave the element the focus, which it listens for.
 * @property {boolean} [acted] The element has had its effect; what follows is the page's doing.
 * @property {Refusal} [refusal]
 */

/** @type {Shield | null} */
let shield = null;

/** Adding the same listener twice does nothing, and `document.open()` removes it. */
export function listenForGestures() {
  for (const type of [...PRESS_EVENTS, ...RELEASE_EVENTS, ...KEY_EVENTS]) addEventListener(type, screenEvent, true);
  for (const type of [...RELEASE_EVENTS, 'keyup']) addEventListener(type, noteOwnRelease, true);
  addEventListener('contextmenu', keepBrowserMenuShut);
  addEventListener('focus', noteFocus, true);
}

/** @param {Element | null} element @param {string} kind */
export function raiseShield(element, kind) {
  listenForGestures();
  watchChanges();
  shield = {
    element,
    kind,
    identity: element ? currentIdentity(element) : 0,
    until: performance.now() + SHIELD_LIFETIME_MS,
  };
}

/** @returns {boolean} Whether a gesture of the server's is under way. */
export function isShieldRaised() {
  return shield !== null && performance.now() < shield.until;
}

function noteOwnRelease() {
  if (isShieldRaised()) noteRelease();
}

/** @param {Event} event */
function keepBrowserMenuShut(event) {
  if (isShieldRaised()) event.preventDefault();
}

/** @param {Event} event */
function noteFocus(event) {
  const element = shield?.press && shield.element;
  if (shield && element && event.target === element) shield.answeredFocus ||= listensFor(element, ['focus', 'focusin']);
}

/** @param {Event} event */
function screenEvent(event) {
  if (!shield || !event.isTrusted || performance.now() > shield.until) return;
  if (KEY_EVENTS.includes(event.type) !== (shield.kind === 'key')) return;
  if (shield.kind === 'drag' && shield.acted) return;
  const refusal = shield.refusal ?? strayed(event, shield);
  if (!refusal) {
    if (shield.element) notePressed(shield.element);
    if (PRESS_EVENTS.includes(event.type) || (shield.press && event.type.endsWith('up'))) shield.press = event;
    shield.acted ||=
      shield.kind === 'key' ? !isModifierKey(event) : shield.kind === 'drag' || !/^(pointer|mouse)/.test(event.type);
    return;
  }
  // A label passes its click on to its control, and a submit button may be pressed on a field's behalf.
  if (shield.acted && event.type === 'click' && event instanceof UIEvent && event.detail === 0) return;
  // A press on a field only focuses it, and what that opens may slide under the pointer.
  shield.acted ||=
    shield.press !== undefined &&
    shield.element !== null &&
    takesText(shield.element) &&
    focusedElement() === shield.element;
  // A placeholder may give way to an editor as it takes the focus.
  shield.acted ||= shield.answeredFocus === true && !shield.element?.isConnected;
  if (!shield.acted) shield.refusal = refusal;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {Event} event @returns {boolean} */
function isModifierKey(event) {
  return event instanceof KeyboardEvent && ['Shift', 'Control', 'Alt', 'Meta'].includes(event.key);
}

/** @param {Event} event @param {Shield} raised @returns {Refusal | undefined} Why the event must not be delivered. */
function strayed(event, { element, identity, acted }) {
  if (!element?.isConnected) return new Refusal('element_stale', 'The element left the page during the gesture');
  const first = /** @type {Element} */ (event.composedPath()[0]);
  const inClosedRoot = closedRoots.has(first);
  if (event instanceof MouseEvent) {
    const hit = inClosedRoot ? elementAt(event.clientX, event.clientY) : first;
    if (!hit || !reaches(hit, element)) return obscuredBy(hit);
  } else if ((inClosedRoot ? focusedElement() : first) !== element && !(takesText(element) && holds(element, first))) {
    return new Refusal('element_stale', 'The page moved the focus away during the gesture');
  }
  forgetCallCaches();
  if (acted || currentIdentity(element) === identity) return undefined;
  return new Refusal('element_stale', 'The element changed during the gesture');
}

/** A control that answers the press or the release itself, as many menus do, has acted even if no click follows. */
export function noteChangeDuringPress() {
  if (shield?.press && shield.press.eventPhase !== Event.NONE) shield.acted = true;
}

/** @param {PointAim & {kind?: string}} request Without a kind, only finds the point. */
export function aimPointer(request) {
  const element = resolve(request);
  const point = pointOn(element, request.at);
  noteHovered(element);
  if (request.kind) raiseShield(element, request.kind);
  else watchChanges();
  return point;
}

/** @param {Aim & {id: number}} request */
export function aimKeys(request) {
  const element = resolve(request);
  if (ids.of(element) !== request.id) throw new Refusal('element_stale', 'The page moved the focus');
  if (request.mark) takeFocus(element);
  raiseShield(element, 'key');
}

/** @param {Element} element */
export function takeFocus(element) {
  if (focusedElement() !== element && (element instanceof HTMLElement || element instanceof SVGElement))
    element.focus();
  if (focusedElement() !== element)
    throw new Refusal('unsupported_element', 'The element does not take or keep the focus');
}

/** @param {Shield} raised @returns {boolean} Whether the press did no more than give the focus, which may scroll. */
function onlyFocused({ element, answeredFocus, acted }) {
  return answeredFocus === true && !acted && element !== null && !listensFor(element, PRESS_EVENTS);
}

/** @returns {{arrived: boolean}} Throws if the gesture was stopped. */
export function lowerShield() {
  const raised = shield;
  shield = null;
  // A press that was stopped elsewhere delivered nothing. Aiming again finds the element, or what covers it.
  const missed =
    raised?.kind === 'pointer' && raised.refusal?.code === 'element_obscured' && (!raised.press || onlyFocused(raised));
  if (missed) return { arrived: false };
  if (raised?.element && raised.refusal) throw raised.refusal;
  // Only a shield that stood throughout can tell that nothing arrived, which is what makes another try safe.
  return {
    arrived:
      raised === null || raised.acted === true || raised.press !== undefined || performance.now() > raised.until,
  };
}
