// Runs in the page's own world. A listener that stops a click at once also keeps it from newtabs.js, so that is told.

import { CLICK_STOPPED } from './channel.js';

Event.prototype.stopImmediatePropagation = new Proxy(Event.prototype.stopImmediatePropagation, {
  apply(stop, event) {
    // The microtask runs when the listener has returned, and before the browser follows the link.
    if (event?.isTrusted && /^(aux)?click$/.test(event.type))
      queueMicrotask(() => dispatchEvent(new Event(CLICK_STOPPED)));
    return Reflect.apply(stop, event, []);
  },
});
