// Key events made by this script. They go to one element, in one task, so no other element can get them.

/** @type {Record<string, number>} Older libraries read only this number. */
const KEY_CODES = { Backspace: 8, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Unidentified: 229 };

/**
 * @param {Element} element
 * @param {'keydown' | 'keypress' | 'keyup'} type
 * @param {string} key
 * @param {KeyboardEventInit} [modifiers]
 * @returns {boolean} False if the page took the key for itself.
 */
export function sendKey(element, type, key, modifiers) {
  const charCode = type === 'keypress' ? Number(key.codePointAt(0)) : 0;
  const keyCode = charCode || (KEY_CODES[key] ?? (/^[a-z\d ]$/i.test(key) ? key.toUpperCase().charCodeAt(0) : 0));
  const code = /^[a-z]$/i.test(key) ? `Key${key.toUpperCase()}` : key.length > 1 ? key : '';
  const spreads = { bubbles: true, cancelable: true, composed: true, view: window };
  return element.dispatchEvent(
    new KeyboardEvent(type, { key, code, keyCode, charCode, which: keyCode, ...spreads, ...modifiers }),
  );
}

/** @param {Element} element @param {string} key @param {KeyboardEventInit} [modifiers] */
export function strike(element, key, modifiers) {
  sendKey(element, 'keydown', key, modifiers);
  sendKey(element, 'keyup', key, modifiers);
}

/** @returns {Promise<void>} Resolves once the page has run what it put off until after the present event. */
export function nextTask() {
  return new Promise((resolve) => setTimeout(resolve));
}
