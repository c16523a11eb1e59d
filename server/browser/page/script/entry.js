// The server's only way in. This file comes last, in a world that the page cannot reach.

/** @type {Record<string, (request: never) => unknown>} */
const OPERATIONS = {
  read, goneLines, describe, stakes, aimPointer, aimKeys, throughFrame, lowerShield, scrollPage, fillField, keptText, findOption,
  chooseOption, quiet, nextChange, scanForMasks, readMadeFile, allText,
  /** @param {{kind: string}} request */
  shieldAll: ({ kind }) => raiseShield(null, kind),
  endLease: () => {
    leaseEnd = 0;
  },
};

let currentEpoch = 0;

function forgetCallCaches() {
  labelIndex.clear();
  itemTexts.clear();
  sights.clear();
  secretColumns.clear();
  shortSecrets = undefined;
}

/** @param {string} judgedOrigin @param {number} epoch Changes when the document returns from the back-forward cache. */
function enter(judgedOrigin, epoch) {
  if (origin !== judgedOrigin) throw new Refusal('page_changed_during_capture', 'The document changed');
  if (epoch !== currentEpoch) marks = new Numbering();
  currentEpoch = epoch;
  leaseEnd = performance.now() + LEASE_MS;
  rememberPasswordFields(typeChanges.takeRecords());
  forgetCallCaches();
}

Reflect.set(globalThis, 'diwall', {
  /** @param {string} judgedOrigin @param {number} epoch @param {string} operation @param {never} request @returns {Promise<string>} */
  async call(judgedOrigin, epoch, operation, request) {
    try {
      enter(judgedOrigin, epoch);
      return JSON.stringify({ value: await OPERATIONS[operation](request) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return JSON.stringify({ refusal: { code: error.code, reason: error.message, page: error.page }, secrets: collectSecrets() });
    }
  },
  shadowCandidates,
  /** @param {number} id */
  node: (id) => ids.find(id),
  /** @param {ShadowRoot} root */
  adoptShadow: (root) => closedRoots.set(root.host, root),
});

listenForGestures();
Reflect.get(globalThis, 'navigation')?.addEventListener('navigate', onNavigate);
