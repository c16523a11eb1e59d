// Tells the guard that the page listens for its own end. Only such a page can send a beacon as its tab closes, which
// takes the backstop to stop. It runs before the page's scripts, in their world.
(() => {
  "use strict";
  const scope = /** @type {any} */ (globalThis);
  const key = Symbol.for("diwall.leaving");
  if (scope[key]) return scope[key]();
  if (!scope.document) return;

  const ends = ["beforeunload", "pagehide", "unload", "visibilitychange"];
  let listens = false;
  const tell = () => listens && scope.diwallListensForEnd("");
  Object.defineProperty(scope, key, { value: tell });
  if (scope.diwallListensForEnd) Object.defineProperty(scope, "diwallListensForEnd", { enumerable: false });

  /** @param {unknown} type */
  function notice(type) {
    if (listens || !ends.includes(/** @type {string} */ (type))) return;
    listens = true;
    tell();
  }

  // A page that comes back from the history runs no script again, and attributes of <body> pass no setter.
  addEventListener("pageshow", (event) => event.persisted && tell());
  addEventListener("DOMContentLoaded", () => ends.forEach((type) => scope["on" + type] && notice(type)));

  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(listen, target, values) {
      notice(values[0]);
      return Reflect.apply(listen, target, values);
    },
  });

  for (const owner of [scope, Document.prototype]) {
    for (const type of ends) {
      const { set } = Object.getOwnPropertyDescriptor(owner, "on" + type) ?? {};
      if (!set) continue;
      const noticing = new Proxy(set, {
        apply(_, target, values) {
          if (values[0]) notice(type);
          return Reflect.apply(set, target, values);
        },
      });
      Object.defineProperty(owner, "on" + type, { set: noticing });
    }
  }
})();
