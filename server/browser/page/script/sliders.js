// Sets an ARIA slider or spin button by the arrow keys, which every one of them answers.

import { nextTask, sendKey } from './keys.js';
import { Refusal } from './registry.js';

const MOST_STEPS = 1000;

/** @param {Element} slider @returns {string} */
export function sliderValue(slider) {
  return slider.getAttribute('aria-valuenow') ?? '';
}

/** @param {Element} slider @param {string} text @returns {number} The value, if the slider can have it. */
export function checkSliderValue(slider, text) {
  const wanted = text.trim() === '' ? NaN : Number(text);
  const [least, most] = ['aria-valuemin', 'aria-valuemax'].map((name) => parseFloat(slider.getAttribute(name) ?? ''));
  if (Number.isNaN(wanted) || wanted < least || wanted > most) {
    const range = Number.isNaN(least + most) ? '' : ` from ${least} to ${most}`;
    throw new Refusal('invalid_arguments', `The slider takes a number${range}`);
  }
  return wanted;
}

/** @param {Element} slider @param {number} wanted It stops there, just past it, or where it no longer moves. */
export async function slideTo(slider, wanted) {
  const distance = () => wanted - Number(sliderValue(slider));
  const direction = Math.sign(distance());
  const isUpright = slider.matches('[aria-orientation=vertical],[role=spinbutton]');
  const [less, more] = isUpright ? ['ArrowDown', 'ArrowUp'] : ['ArrowLeft', 'ArrowRight'];
  const isMirrored = !isUpright && getComputedStyle(slider).direction === 'rtl';
  const key = direction > 0 === isMirrored ? less : more;
  for (let step = 0; step < MOST_STEPS && distance() * direction > 0; step++) {
    const before = distance();
    sendKey(slider, 'keydown', key);
    await Promise.resolve(); // Frameworks draw in a microtask, or else in the next task.
    if (distance() === before) await nextTask();
    if (Math.abs(distance()) >= Math.abs(before)) break;
  }
  sendKey(slider, 'keyup', key);
}
