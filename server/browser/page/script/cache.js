// What is worked out once in a call. The page may change between calls, so nothing here outlives one.

/** @type {{clear: () => void}[]} */
const caches = [];

/** @template K, V @returns {Map<K, V>} A map that is empty at the start of each call. */
export function callCache() {
  const cache = new Map();
  caches.push(cache);
  return cache;
}

/** @template T @param {() => T} compute @returns {() => T} */
export function oncePerCall(compute) {
  /** @type {Map<null, T>} */
  const cache = callCache();
  return () => {
    if (!cache.has(null)) cache.set(null, compute());
    return /** @type {T} */ (cache.get(null));
  };
}

export function forgetCallCaches() {
  for (const cache of caches) cache.clear();
}
