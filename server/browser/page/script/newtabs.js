// A middle click, or a click with Control, Shift or Meta, opens a link or sends a form in a tab that has no opener.
// Nothing tells such a tab from one of the operator's, and its first request cannot be held. So a link opens as a popup
// instead, and a form is sent in place.

import { isElement } from './dom.js';
import { formOf, SUBMITTERS } from './forms.js';
import { isShieldRaised } from './shield.js';

const MIDDLE_BUTTON = 1;

export function listenForNewTabs() {
  for (const type of ['click', 'auxclick', 'keypress']) addEventListener(type, watchEvent, true);
}

/** @param {Event} event */
function watchEvent(event) {
  if (!event.isTrusted || !isShieldRaised() || !asksForNewTab(event)) return;
  const instead = replacementFor(event);
  if (!instead) return;
  afterPageListeners(event, () => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    instead();
  });
}

/** @param {Event} event @returns {boolean} */
function asksForNewTab(event) {
  const { ctrlKey, shiftKey, metaKey, button, key } = /** @type {MouseEvent & KeyboardEvent} */ (event);
  if (event.type === 'auxclick') return button === MIDDLE_BUTTON;
  return (ctrlKey || shiftKey || metaKey) && (event.type === 'click' || key === 'Enter');
}

/** @param {Event} event @returns {(() => void) | undefined} */
function replacementFor(event) {
  const path = event.composedPath().filter((part) => part instanceof Node).filter(isElement);
  if (event.type === 'keypress') {
    const form = path[0] instanceof HTMLInputElement && !path[0].matches('[type=button]') ? path[0].form : null;
    const hasButton = form && Array.from(document.querySelectorAll(SUBMITTERS)).some((each) => formOf(each) === form);
    return form && !hasButton ? () => HTMLFormElement.prototype.requestSubmit.call(form) : undefined;
  }
  const pressed = path.find((part) => part.matches('a[href],area[href],button,input,label,select,summary'));
  if (pressed?.matches(':is(a,area):not([download])')) {
    const address = URL.parse(pressed.getAttribute('href') ?? '', pressed.baseURI);
    const features = pressed.matches('[rel~=noreferrer]') ? 'noreferrer' : 'noopener';
    return address?.protocol.startsWith('http') ? () => open(address, '_blank', features) : undefined;
  }
  const form = pressed?.matches(SUBMITTERS) && event.type === 'click' ? formOf(pressed) : null;
  const submitter = /** @type {HTMLElement} */ (pressed);
  return form ? () => HTMLFormElement.prototype.requestSubmit.call(form, submitter) : undefined;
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
  setTimeout(() => listening.abort());
}
