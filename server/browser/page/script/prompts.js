// Runs in the page's own world, before its scripts. The browser's print window and permission prompts would wait for a
// person who is not there, so while the server works the tab they are declined as that person might.

import { CHANNEL } from './channel.js';
import './stopping.js';

const send = dispatchEvent.bind(globalThis);
const Announcement = CustomEvent;

/**
 * @param {object | undefined} owner
 * @param {string} method
 * @param {string} wanted One of the names in package prompts.
 * @param {(...parameters: any[]) => unknown} refuse What the method does when a person says no.
 * @param {(...parameters: any[]) => boolean} [prompts] Whether this call would show anything.
 */
function decline(owner, method, wanted, refuse, prompts = () => true) {
  const original = owner && Reflect.get(owner, method);
  if (!owner || typeof original !== 'function') return;
  // The isolated world cancels the event unless the tab is the operator's.
  const isDeclined = () => !send(new Announcement(`${CHANNEL}prompt`, { detail: wanted, cancelable: true }));
  /** @type {ProxyHandler<Function>} */
  const handler = {
    apply: (target, self, parameters) =>
      prompts(...parameters) && isDeclined() ? refuse(...parameters) : Reflect.apply(target, self, parameters),
  };
  Reflect.set(owner, method, new Proxy(original, handler));
}

/** @param {string} name @returns {object | undefined} */
const prototypeOf = (name) => Reflect.get(globalThis, name)?.prototype;

const reject = () => Promise.reject(new DOMException('Permission denied', 'NotAllowedError'));

/** @param {unknown} _onPosition @param {(error: object) => void} [onError] */
function refuseLocation(_onPosition, onError) {
  const codes = { PERMISSION_DENIED: 1, POSITION_UNAVAILABLE: 2, TIMEOUT: 3 };
  setTimeout(() => onError?.({ ...codes, code: codes.PERMISSION_DENIED, message: 'User denied Geolocation' }));
  return 0;
}

/** @param {(answer: string) => void} [onAnswer] */
function refuseNotifications(onAnswer) {
  setTimeout(() => onAnswer?.('denied'));
  return Promise.resolve('denied');
}

const isUndecided = () => globalThis.Notification?.permission === 'default';

decline(globalThis, 'print', 'print', () => undefined);
decline(Document.prototype, 'execCommand', 'print', () => false, (command) => /^print$/i.test(command));
decline(prototypeOf('Geolocation'), 'getCurrentPosition', 'location', refuseLocation);
decline(prototypeOf('Geolocation'), 'watchPosition', 'location', refuseLocation);
decline(globalThis.Notification, 'requestPermission', 'notifications', refuseNotifications, isUndecided);
decline(prototypeOf('PushManager'), 'subscribe', 'notifications', reject, isUndecided);
decline(prototypeOf('MediaDevices'), 'getUserMedia', 'camera', reject);
decline(prototypeOf('MediaDevices'), 'getDisplayMedia', 'screen', reject);
decline(prototypeOf('Clipboard'), 'read', 'clipboard', reject);
decline(prototypeOf('Clipboard'), 'readText', 'clipboard', reject);
decline(prototypeOf('Serial'), 'requestPort', 'device', reject);
for (const bus of ['USB', 'HID', 'Bluetooth']) decline(prototypeOf(bus), 'requestDevice', 'device', reject);
