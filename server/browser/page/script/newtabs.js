// A middle click, or a click with Control, Shift or Meta, opens a link or sends a form in a tab that has no opener.
// Nothing tells such a tab from one of the operator's, and its first request cannot be held. So a link opens as a popup
// instead, and a form is sent in place.

import { CLICK_STOPPED } from './channel.js';
import { isShieldRaised } from './shield.js';

const MIDDLE_BUTTON = 1;

/** Set during the task of an event that asks for a new tab. */
let isAsking = false;

export function listenForNewTabs() {
  for (const type of ['click', 'auxclick', 'keypress']) addEventListener(type, watchEvent, true);
  addEventListener('submit', sendInPlace, true);
}

/** @param {Event} event */
function watchEvent(event) {
  if (!event.isTrusted || !isShieldRaised() || !asksForNewTab(event)) return;
  isAsking = true;
  setTimeout(() => (isAsking = false));
  // A submit event does not leave its shadow root.
  for (const scope of event.composedPath()) {
    if (scope instanceof ShadowRoot) scope.addEventListener('submit', sendInPlace, true);
  }
  if (event instanceof MouseEvent) openAsPopup(event);
}

/** @param {Event} event @returns {boolean} */
function asksForNewTab(event) {
  const { ctrlKey, shiftKey, metaKey, button, key } = /** @type {MouseEvent & KeyboardEvent} */ (event);
  if (event.type === 'auxclick') return button === MIDDLE_BUTTON;
  return (ctrlKey || shiftKey || metaKey) && (event.type === 'click' || key === 'Enter');
}

/** @param {Event} event The page hears only the second submission, which no held key is behind. */
function sendInPlace(event) {
  if (!isAsking || !event.isTrusted) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const { target: form, submitter } = /** @type {SubmitEvent} */ (event);
  setTimeout(() => HTMLFormElement.prototype.requestSubmit.call(form, submitter));
}

/** @param {MouseEvent} event */
function openAsPopup(event) {
  const pressed = event
    .composedPath()
    .filter((part) => part instanceof Element)
    .find((part) => part.matches('a[href],area[href],button,input,label,select,summary'));
  if (!pressed?.matches(':is(a,area):not([download])')) return;
  afterPageListeners(event, () => {
    const address = URL.parse(pressed.getAttribute('href') ?? '', pressed.baseURI);
    if (event.defaultPrevented || !address?.protocol.startsWith('http')) return;
    event.preventDefault();
    open(address, '_blank', pressed.matches('[rel~=noreferrer]') ? 'noreferrer' : 'noopener');
  });
}

/** @param {Event} event @param {() => void} finish Runs where the event stops, since listeners added now come last. */
function afterPageListeners(event, finish) {
  const listening = new AbortController();
  /** @param {Event} passing */
  const listener = (passing) => {
    const isAtEnd = event.cancelBubble || (event.currentTarget === window && event.eventPhase === Event.BUBBLING_PHASE);
    if (passing === event && isAtEnd) finish();
  };
  for (const stop of event.composedPath()) {
    for (const capture of [true, false]) {
      EventTarget.prototype.addEventListener.call(stop, event.type, listener, { capture, signal: listening.signal });
    }
  }
  addEventListener(CLICK_STOPPED, finish, { signal: listening.signal });
  setTimeout(() => listening.abort());
}
