// Keeps each WebSocket message in its socket's queue until the guard has judged it. It runs before the page's scripts,
// in their world: it stops mistakes, not a site that means to get round it.
(() => {
  "use strict";
  const scope = /** @type {any} */ (globalThis);
  const key = Symbol.for("diwall.sockets");
  const binding = "diwallSocket";
  if (scope[key]) return scope[key].resume();
  if (!scope.WebSocket) return;

  /** One more than the guard judges. */
  const shownLength = (8 << 20) + 1;
  const { stringify } = JSON;
  const { prototype, OPEN } = WebSocket;
  const { send, close } = prototype;

  /** @typedef {string | Blob | Uint8Array<ArrayBuffer>} Data */
  /**
   * @typedef {object} Turn A message, or the closing of its socket.
   * @property {WebSocket} socket
   * @property {() => void} act
   * @property {"asked" | "parked" | "allowed" | "refused"} state
   * @property {Data} [data]
   */
  /** @type {WeakMap<WebSocket, Turn[]>} */
  const queues = new WeakMap();
  /** @type {Map<string, Turn>} */
  const undecided = new Map();
  // An answer that comes late must not fit a message of the next document.
  const prefix = Math.random() + "-";
  let count = 0;
  let isFree = false;

  /** @param {Turn} turn */
  function enqueue(turn) {
    const queue = queues.get(turn.socket) ?? [];
    queues.set(turn.socket, queue);
    queue.push(turn);
  }

  /** @param {string} id @param {"allowed" | "refused"} state */
  function decide(id, state) {
    const turn = undecided.get(id);
    if (!turn) return;
    undecided.delete(id);
    turn.state = state;
    const queue = queues.get(turn.socket) ?? [];
    while (queue[0]?.state === "allowed" || queue[0]?.state === "refused") {
      const next = queue.shift();
      if (next?.state === "allowed" && next.socket.readyState === OPEN) next.act();
    }
  }

  /** The page may reuse its buffer as soon as send returns. @param {unknown} data @returns {Data} */
  function copyOf(data) {
    if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
    // Unlike instanceof, the tag is the same for another frame's objects.
    const tag = Object.prototype.toString.call(data);
    if (tag === "[object ArrayBuffer]") return new Uint8Array(/** @type {ArrayBuffer} */ (data)).slice();
    return tag === "[object Blob]" || tag === "[object File]" ? /** @type {Blob} */ (data) : String(data);
  }

  /** @param {Uint8Array} bytes */
  function base64(bytes) {
    const step = 8192;
    let text = "";
    for (let at = 0; at < bytes.length; at += step) text += String.fromCharCode(...bytes.subarray(at, at + step));
    return btoa(text);
  }

  /** @param {string} id @param {Turn} turn */
  function ask(id, { socket, data = "" }) {
    /** @param {object} content */
    const show = (content) => scope[binding](stringify({ id, url: socket.url, ...content }));
    if (typeof data === "string") {
      show({ text: data.slice(0, shownLength) });
    } else if (ArrayBuffer.isView(data)) {
      show({ bytes: base64(data.subarray(0, shownLength)) });
    } else {
      data.slice(0, shownLength).arrayBuffer().then(
        (start) => show({ bytes: base64(new Uint8Array(start)) }),
        () => show({ isPart: true }),
      );
    }
  }

  prototype.send = new Proxy(send, {
    apply(_, socket, values) {
      if (isFree || socket?.readyState !== OPEN || values.length === 0) return Reflect.apply(send, socket, values);
      const id = prefix + ++count;
      const data = copyOf(values[0]);
      /** @type {Turn} */
      const turn = { socket, data, state: "asked", act: () => send.call(socket, data) };
      enqueue(turn);
      undecided.set(id, turn);
      ask(id, turn);
    },
  });

  prototype.close = new Proxy(close, {
    apply(_, socket, values) {
      const act = () => Reflect.apply(close, socket, values);
      if (!queues.get(socket)?.length) return act();
      enqueue({ socket, state: "allowed", act });
    },
  });

  // Pages test for this newer interface, and use WebSocket without it.
  delete scope.WebSocketStream;
  if (scope[binding]) Object.defineProperty(scope, binding, { enumerable: false });

  /** Drops what waited for the operator under the last guard, and hands on the rest. @param {typeof ask} handOn */
  function changeGuard(handOn) {
    for (const [id, turn] of undecided) {
      if (turn.state === "parked") decide(id, "refused");
      else handOn(id, turn);
    }
  }

  Object.defineProperty(scope, key, {
    value: {
      allow: (/** @type {string} */ id) => decide(id, "allowed"),
      refuse: (/** @type {string} */ id) => decide(id, "refused"),
      park(/** @type {string} */ id) {
        const turn = undecided.get(id);
        if (turn) turn.state = "parked";
      },
      resume() {
        isFree = false;
        changeGuard(ask);
      },
      free() {
        isFree = true;
        changeGuard((id) => decide(id, "allowed"));
      },
    },
  });
})();
